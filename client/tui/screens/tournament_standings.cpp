#include "client/tui/screens/tournament_standings.hpp"

#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/table_dialogs.hpp"
#include "client/tui/screens/tournament_picture.hpp"

namespace parlor::tui {

StandingsScreen::StandingsScreen(App& app, VisitPtr visit, std::string code,
                                 std::function<std::string()> table_alert)
    : Screen(app),
      visit_(std::move(visit)),
      code_(std::make_shared<std::string>(std::move(code))),
      table_alert_(std::move(table_alert)) {
  visit_->dismiss_notice();
}

void StandingsScreen::draw_alerts(Canvas& canvas) const {
  if (const auto& notice = visit_->notice()) {
    draw_alert(canvas, notice->message + (notice->code == code::approval ? " See Ctrl-P." : ""),
               notice->code == code::storage ? colour::red : colour::amber);
  }
  if (const std::string text = table_alert_ ? table_alert_() : ""; !text.empty())
    draw_alert(canvas, text);
  draw_link_trouble(canvas, *visit_);
}

bool StandingsScreen::is_in(TournamentPhase phase) const {
  return tournament() != nullptr && tournament()->phase.known() == phase;
}

bool StandingsScreen::organises() const {
  return tournament()->you.organises && !is_in(TournamentPhase::finished);
}

bool StandingsScreen::can_enter() const {
  return tournament()->can_join && !tournament()->you.entry;
}

const reply::EntrantRow* StandingsScreen::chosen() const {
  const auto& rows = tournament()->standings;
  return list_.selected() < std::ssize(rows) ? &rows[list_.selected()] : nullptr;
}

void StandingsScreen::update() {
  if (tournament() == nullptr) return;
  const auto& rows = tournament()->standings;
  list_.resize(static_cast<int>(rows.size()));
  if (chosen_name_.empty() && tournament()->you.entry) chosen_name_ = tournament()->you.entry->name;
  const auto same = std::ranges::find(rows, chosen_name_, &reply::EntrantRow::name);
  if (same != rows.end()) list_.select(static_cast<int>(same - rows.begin()));

  if (!app().shows(*this)) return;
  if (const auto error = visit_->take_error(topic::tournament))
    tell(app(), "That did not work", error->message);
  if (const auto file = visit_->take<reply::StandingsCsv>(); file && std::exchange(wants_csv_, {}))
    save_standings(file->csv);
}

void StandingsScreen::draw(Canvas& canvas) const {
  if (tournament() == nullptr) {
    draw_waiting(canvas, "Finding the tournament…");
    return draw_alerts(canvas);
  }
  draw_title(canvas, tournament()->title,
             std::format("Organised by {} · Tournament {}", tournament()->organiser, *code_));
  draw_alerts(canvas);
  Rect page = page_of(canvas);
  if (organises()) {
    Pen pen(canvas, page.row(page.height).inset(1, 0));
    pen.write("Organiser:  ", style::muted);
    for (const Hint& hint : organiser_hints())
      pen.write(hint.keys, style::accent).write(std::format(" {}  ", hint.action));
    --page.height;
  }
  draw_tournament(canvas, page, *tournament(), list_);

  Hints hints;
  if (can_enter()) hints.push_back({"J", "take part"});
  hints.push_back({"↑↓", "choose"});
  if (!is_in(TournamentPhase::waiting))
    hints.append_range(Hints{{"G", "games and replays"}, {"C", "save as CSV"}});
  hints.append_range(ways_out());
  draw_hints(canvas, hints);
}

Hints StandingsScreen::organiser_hints() const {
  if (is_in(TournamentPhase::waiting)) {
    return {
        {"S", "start"}, {"B", "add a bot"}, {"←→", "rounds"}, {"X", "remove"}, {"Z", "call off"}};
  }
  return {{"P", tournament()->paused ? "resume" : "pause"},
          {"X", "remove"},
          {"E", "end their game"},
          {"Z", "stop it all"}};
}

void StandingsScreen::press(Key pressed) {
  visit_->dismiss_notice();
  if (means_back(pressed) || pressed == key::tab || (table_alert_ && folded(pressed) == U'v'))
    return close();
  if (pressed == key::people && visit_->is_in_charge()) return open_people(app(), visit_);
  if (tournament() == nullptr) return;
  if (list_.press(pressed)) {
    if (chosen() != nullptr) chosen_name_ = chosen()->name;
    return;
  }
  if (!visit_->visitor().connected) return;
  const Key letter = folded(pressed);
  const bool has_begun = !is_in(TournamentPhase::waiting);
  if (letter == U'j' && can_enter()) {
    visit_->send(request::Join{*code_});
  } else if (letter == U'g' && has_begun) {
    open_tournament_games(app(), visit_, *tournament());
  } else if (letter == U'c' && has_begun) {
    wants_csv_ = true;
    visit_->send(request::StandingsCsv{*code_});
  } else if (organises()) {
    press_as_organiser(letter);
  }
}

void StandingsScreen::press_as_organiser(Key pressed) {
  using enum OrganiserAction;
  const reply::Tournament& shown = *tournament();
  const bool waiting = is_in(TournamentPhase::waiting);
  if (pressed == U'z') {
    confirm(waiting ? "Call it off" : "Stop it",
            waiting ? "The tournament closes for everybody."
                    : "Games in play end, and the standings are final as they are.",
            {"", stop});
  } else if (pressed == U'x' && chosen() != nullptr) {
    confirm("Remove " + chosen()->name, "They take no further part in this tournament.",
            {"", OrganiserAction::remove, chosen()->name});
  } else if (waiting && (pressed == U's' || pressed == key::enter)) {
    if (shown.entrants < 2) return organise({"", start});  // The server says what is missing.
    confirm("Start", std::format("It begins for {}.", counted(shown.entrants, "entrant")),
            {"", start});
  } else if (waiting && pressed == U'b') {
    ask_which_bot();
  } else if (waiting && (pressed == key::left || pressed == key::right)) {
    const int rounds = shown.rounds + (pressed == key::left ? -1 : 1);
    if (tournament_rounds.contains(rounds))
      organise({.code = "", .action = set_rounds, .rounds = rounds});
  } else if (!waiting && pressed == U'p') {
    organise({"", shown.paused ? resume : OrganiserAction::pause});
  } else if (!waiting && pressed == U'e' && chosen() != nullptr) {
    confirm("End the game", chosen()->name + "'s game ends now, and nobody wins it.",
            {"", end_game, chosen()->name});
  }
}

void StandingsScreen::organise(request::Organise request) {
  request.code = *code_;
  visit_->send(request);
}

void StandingsScreen::confirm(const std::string& deed, const std::string& text,
                              request::Organise request) {
  ask(app(),
      Dialog{deed + "?",
             text,
             {{"Not now", U'n'},
              final_button(deed, [this, request = std::move(request)] { organise(request); })},
             colour::amber});
}

void StandingsScreen::ask_which_bot() {
  ask_for_bot_level(app(), [this](Level level) {
    organise({.code = "", .action = OrganiserAction::add_bot, .level = level});
  });
}

void StandingsScreen::save_standings(const std::string& csv) {
  const auto write = [&app = app(), csv](const platform::Path& path) {
    platform::replace_file(path, csv);
    tell(app, "Standings saved", "They are in " + path.string());
  };
  ask_where_to_write(
      app(),
      {"Save the standings", "Any spreadsheet opens the file.",
       saves_folder().parent_path() / "standings" / dated_file_name("standings", ".csv"), write});
}

}  // namespace parlor::tui
