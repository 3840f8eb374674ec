// The form that describes a new table.
#include <format>

#include "client/tui/app/form_screen.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/table_terms.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

// The choices of a seat's field. The bots are in the order of Level.
enum class Occupant : std::uint8_t { person, easy_bot, normal_bot, hard_bot, daring_bot, open };

// Each game and mode has its own remembered answers.
std::string form_name(const AnyGame& game, Mode mode) {
  constexpr std::array modes{"alone", "pve", "pvp", "demo", "lan"};
  return std::format("{}-{}", name_of(game), modes.at(static_cast<std::size_t>(mode)));
}

Answer answer_in(const Field& field) {
  return {field.label, field.choices.empty() ? "" : field.choices[field.chosen],
          field.input ? field.input->text() : ""};
}

void fill_in(Field& field, const Answer& answer) {
  const auto choice = std::ranges::find(field.choices, answer.choice);
  if (choice != field.choices.end())
    field.chosen = static_cast<int>(choice - field.choices.begin());
  if (!field.input) return;
  field.input->press(key::clear_line);
  field.input->paste(answer.text);
  field.input->select();
}

Occupant first_occupant(Mode mode, Seat seat) {
  if (mode == Mode::demo) return Occupant::daring_bot;
  const bool at_keyboard = mode == Mode::shared_keyboard || mode == Mode::alone;
  if (seat == 0 || (at_keyboard && seat < most_at_keyboard)) return Occupant::person;
  return mode == Mode::network ? Occupant::open : Occupant::normal_bot;
}

// Its fields are the number of players, each seat, the game's options, the pace and the clock.
class SetupScreen final : public FormScreen {
 public:
  SetupScreen(App& app, AnyGame game, Mode mode, VisitPtr visit)
      : FormScreen(app),
        game_(game),
        form_name_(form_name(game, mode)),
        range_(players_of(game)),
        visit_(std::move(visit)) {
    const int usual_count = mode == Mode::demo ? kit_of(game).demo_players : 2;
    Field count{.label = "Players",
                .chosen = mode == Mode::alone ? 0 : usual_count - range_.min,
                .help = std::format("From {} to {}.", range_.min, range_.max),
                .shown = range_.min < range_.max && mode != Mode::alone};
    for (int players = range_.min; players <= range_.max; ++players)
      count.choices.push_back(std::to_string(players));
    form_.fields.push_back(count);

    const std::string own_name = visit_ ? visit_->visitor().identity.name : app.profile().name();
    const std::string seat_help =
        std::string("A person here, a bot, or a seat for somebody on another machine.") +
        (visit_ ? ""
                : " An open seat hosts with the name and password that you last gave under Host.");
    for (Seat seat = 0; seat < range_.max; ++seat) {
      form_.fields.push_back(
          {.label = "Player " + utf8(letter_of(seat)),
           .choices = {"at this keyboard", "easy bot", "normal bot", "hard bot", "daring bot",
                       "open to the LAN"},
           .chosen = static_cast<int>(first_occupant(mode, seat)),
           .input = TextField(seat == 0 ? own_name : std::format("Player {}", seat + 1),
                              max_name_length),
           .help = seat_help});
    }
    auto options = kit_of(game).option_fields();
    options.front().starts_group = true;
    form_.fields.insert(form_.fields.end(), options.begin(), options.end());
    form_.fields.push_back({.label = "Animation",
                            .choices = {"normal", "fast", "off", "slow"},
                            .chosen = mode == Mode::demo && kit_of(game).slow_demo ? 3 : 0,
                            .help = "How quickly moves are shown.",
                            .starts_group = true});
    form_.fields.push_back(turn_clock_field("Relaxed suits children: nobody is hurried."));
    fit_fields();
    restore_answers();
    // Begin at the question that the mode leaves open: the game's options, or the second seat.
    const int first_question = mode == Mode::alone ? 1 + range_.max : 2;
    if (!count.shown) form_.focus(first_question);
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, title_of(game_), "New game");
    form_.draw(canvas, about_game(game_).blurb, "play");
  }

 private:
  int players() const { return range_.min + form_.fields.front().chosen; }
  const Field& seat_field(Seat seat) const { return form_.fields[1 + seat]; }
  Occupant occupant(Seat seat) const { return static_cast<Occupant>(seat_field(seat).chosen); }

  void fit_fields() override {
    for (Seat seat = 0; seat < range_.max; ++seat) {
      form_.fields[1 + seat].shown = seat < players();
      form_.fields[1 + seat].input_shown = occupant(seat) == Occupant::person;
    }
    form_.fields.back().shown = players() > 1;  // Nobody waits for a solo player.
    fit_turn_clock(form_.fields.back());
    kit_of(game_).fit_options({form_.fields.begin() + 1 + range_.max, form_.fields.end() - 2},
                              players());
  }

  // The first seat keeps the user's name of today. Answers that would be refused are forgotten.
  void restore_answers() {
    const std::vector<Field> fresh = form_.fields;
    for (const Answer& answer : app().profile().last_answers(form_name_)) {
      const auto field = std::ranges::find(form_.fields, answer.label, &Field::label);
      if (field == form_.fields.end() || (field == form_.fields.begin() && !field->shown)) continue;
      fill_in(*field, answer);
    }
    form_.fields[1].input = fresh[1].input;
    fit_fields();
    try {
      read_setup();
      read_people();
    } catch (const FieldError&) {
      form_.fields = fresh;
    }
  }

  void remember_answers() const {
    std::vector<Answer> answers(form_.fields.size());
    std::ranges::transform(form_.fields, answers.begin(), answer_in);
    app().profile().remember_answers(form_name_, std::move(answers));
    app().profile().choose_game(game_);
  }

  AnySetup read_setup() const {
    constexpr std::array paces{1.0, 0.5, 0.0, 2.0};
    const auto animation = form_.fields.end() - 2;
    AnySetup setup = kit_of(game_).read_options({form_.fields.begin() + 1 + range_.max, animation});
    TableOptions table{.players = players(), .pace = paces[animation->chosen]};
    table.turn_seconds = read_turn_seconds(form_.fields.back());
    std::visit([&](auto& one) { one.table = table; }, setup);
    return setup;
  }

  std::vector<TablePlan::Guest> read_people() const {
    std::vector<TablePlan::Guest> people;
    for (Seat seat = 0; seat < players(); ++seat) {
      if (occupant(seat) != Occupant::person) continue;
      if (std::ssize(people) == most_at_keyboard)
        throw FieldError(seat_field(seat), std::string(keyboard_is_full));
      try {
        people.push_back({checked_name(seat_field(seat).input->text()), seat});
      } catch (const Refusal& refusal) {
        throw FieldError(seat_field(seat), refusal.what());
      }
      const auto same = [&](const auto& other) {
        return name_key(other.name) == name_key(people.back().name);
      };
      if (std::ranges::count_if(people, same) > 1)
        throw FieldError(seat_field(seat), "Each player needs a different name.");
    }
    return people;
  }

  VisitPtr visit_local_server(const std::vector<TablePlan::Guest>& people, bool open_to_lan) {
    if (!people.empty() && people.front().seat == 0) app().profile().rename(people.front().name);
    const Identity first{people.empty() ? app().profile().name() : people.front().name};
    auto visit = std::make_shared<ServerVisit>(
        app().network(), app().profile(),
        open_to_lan ? app().profile().last_hosting() : ServerAccess{.local = true}, first);
    if (open_to_lan) open_lobby(app(), visit);
    return visit;
  }

  void submit() override {
    TablePlan plan{.guests = read_people()};
    request::Create create{read_setup(), std::nullopt, true};
    bool any_open = false;
    for (Seat seat = 0; seat < players(); ++seat) {
      any_open = any_open || occupant(seat) == Occupant::open;
      if (occupant(seat) == Occupant::person || occupant(seat) == Occupant::open) continue;
      plan.bots.push_back({static_cast<Level>(seat_field(seat).chosen - 1), seat});
    }
    plan.start_when_full = !any_open && (plan.guests.empty() || !kit_of(game_).waits_for_start);

    remember_answers();
    VisitPtr visit = visit_ ? visit_ : visit_local_server(plan.guests, any_open);
    // The visitor opens the table, from a seat if one is theirs.
    std::erase_if(plan.guests, [&](const TablePlan::Guest& guest) {
      if (name_key(guest.name) != name_key(visit->visitor().identity.name)) return false;
      create.seat = guest.seat;
      create.watch = false;
      return true;
    });
    plan.request = std::move(create);
    close();
    open_table(app(), std::move(visit), std::move(plan));
  }

  AnyGame game_;
  std::string form_name_;
  Range range_;
  VisitPtr visit_;
};

}  // namespace

void open_setup(App& app, AnyGame game, Mode mode, VisitPtr visit) {
  app.open(std::make_unique<SetupScreen>(app, game, mode, std::move(visit)));
}

}  // namespace parlor::tui
