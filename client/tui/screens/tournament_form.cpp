// The form that describes a new tournament.
#include <format>

#include "client/tui/app/form_screen.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/screens/table_terms.hpp"
#include "client/tui/screens/tournament_standings.hpp"

namespace parlor::tui {
namespace {

class TournamentFormScreen final : public FormScreen {
 public:
  TournamentFormScreen(App& app, VisitPtr visit) : FormScreen(app), visit_(std::move(visit)) {
    std::vector<std::string> titles;
    titles.reserve(all_games.size());
    for (const AnyGame& game : all_games) titles.emplace_back(title_of(game));
    form_.fields = {
        {.label = "Game",
         .choices = titles,
         .chosen = static_cast<int>(app.profile().game().index())},
        {.label = "Format",
         .choices = {"league", "Swiss"},
         .help = "In a league everybody meets everybody. A Swiss is shorter: each round seats "
                 "those with like points together."},
        {.label = "Rounds",
         .choices = {"as suits", "exactly"},
         .input = TextField("2", 2),
         .help = "In a league, how often each pair meets. You can change it once you see who "
                 "has come and how long it will take."},
        {.label = "Players a table"},
        {.label = "You", .choices = {"play", "only organise"}},
        turn_clock_field("With no clock, one slow player can keep everybody waiting."),
        {.label = "Options of", .choices = titles, .starts_group = true}};
    form_.fields[game_field].choices.emplace_back("All three in turn");
    for (const AnyGame& game : all_games) {
      option_starts_.push_back(form_.fields.size());
      form_.fields.append_range(kit_of(game).option_fields());
    }
    option_starts_.push_back(form_.fields.size());
    fit_fields();
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "New tournament", visit_->server_name());
    form_.draw(canvas, "Others enter once it is open, and you start it when all are in.",
               "open it");
  }

 private:
  // The options of every game follow these.
  static constexpr std::size_t game_field = 0;
  static constexpr std::size_t format_field = 1;
  static constexpr std::size_t rounds_field = 2;
  static constexpr std::size_t size_field = 3;
  static constexpr std::size_t role_field = 4;
  static constexpr std::size_t clock_field = 5;
  static constexpr std::size_t options_field = 6;

  bool is_mixed() const { return form_.fields[game_field].chosen == std::ssize(all_games); }
  bool includes(const AnyGame& game) const {
    return is_mixed() || std::cmp_equal(form_.fields[game_field].chosen, game.index());
  }
  Format format() const { return static_cast<Format>(form_.fields[format_field].chosen); }

  std::span<Field> options_of(const AnyGame& game) {
    const std::size_t first = option_starts_[game.index()];
    return std::span(form_.fields).subspan(first, option_starts_[game.index() + 1] - first);
  }

  // Those that every game in it allows.
  Range table_sizes() const {
    Range sizes{2, max_seats};
    for (const AnyGame& game : all_games) {
      if (!includes(game)) continue;
      sizes = {std::max(sizes.min, players_of(game).min),
               std::min(sizes.max, players_of(game).max)};
    }
    return sizes;
  }

  int table_size() const {
    const Field& size = form_.fields[size_field];
    return table_sizes().min + (size.shown ? size.chosen : 0);
  }

  void fit_options(const AnyGame& game, bool shown) {
    const auto options = options_of(game);
    for (Field& field : options) field.shown = shown;
    options.front().starts_group = !is_mixed();
    if (shown) kit_of(game).fit_options(options, table_size());
  }

  void fit_fields() override {
    auto& fields = form_.fields;
    const Range sizes = table_sizes();
    Field& size = fields[size_field];
    size.choices.clear();
    for (int players = sizes.min; players <= sizes.max; ++players)
      size.choices.push_back(std::to_string(players));
    size.chosen = std::min(size.chosen, sizes.max - sizes.min);
    size.shown = format() == Format::swiss && sizes.min < sizes.max;
    fields[rounds_field].input_shown = fields[rounds_field].chosen == 1;
    fit_turn_clock(fields[clock_field]);
    fields[options_field].shown = is_mixed();
    const int shown = fields[is_mixed() ? options_field : game_field].chosen;
    for (const AnyGame& game : all_games) fit_options(game, std::cmp_equal(shown, game.index()));
  }

  void read_options(const AnyGame& game, AllOptions& options) {
    // A complaint about one must find it in sight.
    form_.fields[options_field].chosen = static_cast<int>(game.index());
    fit_options(game, true);
    std::visit(Overloaded{[&](const Setup<TankWar>& setup) { options.tankwar = setup.rules; },
                          [&](const Setup<Chutes>& setup) { options.chutes = setup.rules; },
                          [&](const Setup<Zapper>& setup) { options.zapper = setup.rules; }},
               kit_of(game).read_options(options_of(game)));
  }

  request::CreateTournament read_terms() {
    const auto& fields = form_.fields;
    request::CreateTournament terms{
        std::string(is_mixed() ? mixed_games : name_of(all_games[fields[game_field].chosen])),
        format()};
    if (fields[rounds_field].input_shown) {
      terms.rounds = fields[rounds_field].number(
          tournament_rounds,
          std::format("Give from {} to {} rounds.", tournament_rounds.min, tournament_rounds.max));
    }
    TableOptions& table = terms.options.table;
    table.players = table_size();
    table.turn_seconds = read_turn_seconds(fields[clock_field]);
    for (const AnyGame& game : all_games) {
      if (includes(game)) read_options(game, terms.options);
    }
    return terms;
  }

  void submit() override {
    create_tournament(app(), visit_, read_terms(), form_.fields[role_field].chosen == 0);
    close();
  }

  VisitPtr visit_;
  std::vector<std::size_t> option_starts_;  // By game, and then the end of the last.
};

}  // namespace

void open_tournament_form(App& app, VisitPtr visit) {
  app.open(std::make_unique<TournamentFormScreen>(app, std::move(visit)));
}

}  // namespace parlor::tui
