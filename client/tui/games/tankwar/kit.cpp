#include "client/tui/games/tankwar/kit.hpp"

#include <format>

#include "client/tui/games/tankwar/arena.hpp"

namespace parlor::tui {
namespace {

constexpr std::size_t shrink_field = 1;
constexpr std::size_t first_start_field = 2;
enum class Shrinking : std::uint8_t { usual, blitz, typed };

std::vector<Field> tankwar_fields() {
  const tankwar::Options defaults;
  std::vector<Field> fields{{.label = "Life",
                             .input = TextField(std::to_string(defaults.life), 7),
                             .help = "A bullet takes 2, and a turn outside the map takes 1."}};
  fields.push_back(
      {.label = "Map shrinks",
       .choices = {std::format("every {} turns", tankwar::usual_shrink_every),
                   std::format("Blitz: every {}", tankwar::blitz_shrink_every), "every … turns"},
       .input = TextField("10", 2),
       .help = "How often the map loses its outer ring. Blitz makes a short game."});
  for (const Seat seat : {0, 1}) {
    const tankwar::Pose& start = tankwar::default_starts[seat];
    Field field{.label = std::format("Tank {} starts", utf8(letter_of(seat))),
                .chosen = static_cast<int>(start.dir),
                .input = TextField(std::format("{} {}", start.x, start.y), 12),
                .help =
                    "Type x and y: 0 0 is the top left corner. A start of your own makes the game "
                    "unranked."};
    for (const auto word : json::words<tankwar::Direction>)
      field.choices.push_back(std::format("facing {}", word));
    fields.push_back(field);
  }
  return fields;
}

// A crowd's starts are dealt at random.
void fit_tankwar_options(std::span<Field> fields, int players) {
  Field& shrink = fields[shrink_field];
  shrink.input_shown = static_cast<Shrinking>(shrink.chosen) == Shrinking::typed;
  for (Field& start : fields.subspan(first_start_field)) start.shown = players == 2;
}

int read_shrink_every(const Field& field) {
  const auto chosen = static_cast<Shrinking>(field.chosen);
  if (chosen == Shrinking::usual) return tankwar::usual_shrink_every;
  if (chosen == Shrinking::blitz) return tankwar::blitz_shrink_every;
  constexpr Range allowed = tankwar::shrink_every_range;
  return field.number(allowed, std::format("Give from {} to {} turns.", allowed.min, allowed.max));
}

AnySetup read_tankwar_options(std::span<const Field> fields) {
  Setup<TankWar> setup;
  setup.rules.life = fields[0].number(tankwar::life_range, "Life is a number from 1 to 1000000.");
  setup.rules.shrink_every = read_shrink_every(fields[shrink_field]);
  if (!fields[first_start_field].shown) return setup;
  auto& starts = setup.rules.tanks.emplace(2);
  for (const Seat seat : {0, 1}) {
    const Field& field = fields[first_start_field + seat];
    const auto cell = numbers_in(field.input->text());
    if (!cell || cell->size() != 2 ||
        !tankwar::inside(tankwar::starting_map, {cell->front(), cell->back()})) {
      throw FieldError(field, "Type an x and a y from 0 to 19, such as 3 12.");
    }
    starts[seat] = {cell->front(), cell->back(), static_cast<tankwar::Direction>(field.chosen)};
  }
  try {
    Random unused(0);
    TankWar::set_up(setup.rules, 2, unused);
  } catch (const Refusal& refusal) {
    throw FieldError(fields.back(), refusal.what());
  }
  return setup;
}

}  // namespace

const GameKit& kit_for(TankWar /*game*/) {
  static constexpr GameKit kit{.rules_part =
                                   "The small letters show where each key leads. Tab makes the "
                                   "keys follow the map instead. ",
                               .slow_demo = true,
                               .demo_players = TankWar::players.max,
                               .draw_poster = draw_tankwar_poster,
                               .option_fields = tankwar_fields,
                               .fit_options = fit_tankwar_options,
                               .read_options = read_tankwar_options,
                               .make_view = make_tankwar_view};
  return kit;
}

}  // namespace parlor::tui
