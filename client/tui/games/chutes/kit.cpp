#include "client/tui/games/chutes/kit.hpp"

#include "client/tui/games/chutes/picture.hpp"

namespace parlor::tui {
namespace {

std::vector<Field> chutes_fields() {
  return {{.label = "Variant",
           .choices = {"standard", "classic"},
           .help = "Standard has a new board each game, with undos and re-rolls. Classic is the "
                   "shop game, with one die."},
          {.label = "Dice",
           .choices = {"two six-sided", "one from 1 to 12"},
           .help = "Two dice are added up, and mostly give totals near 7."},
          {.label = "Entering",
           .choices = {"on a 6", "quick start"},
           .help = "With a quick start, any roll puts a pawn on tile 1."}};
}

bool is_standard(std::span<const Field> fields) {
  return static_cast<chutes::Variant>(fields[0].chosen) == chutes::Variant::standard;
}

void fit_chutes_options(std::span<Field> fields, int /*players*/) {
  fields[1].shown = fields[2].shown = is_standard(fields);
}

AnySetup read_chutes_options(std::span<const Field> fields) {
  Setup<Chutes> setup;
  setup.rules.variant = static_cast<chutes::Variant>(fields[0].chosen);
  if (!is_standard(fields)) return setup;
  setup.rules.dice = static_cast<chutes::Dice>(fields[1].chosen);
  setup.rules.entry = static_cast<chutes::Entry>(fields[2].chosen);
  return setup;
}

}  // namespace

const GameKit& kit_for(Chutes /*game*/) {
  static constexpr GameKit kit{
      .rules_part =
          "Ending on a tile marked ↑ climbs its ladder (╫), and one marked ↓ slides down its chute "
          "(│), to the number on the mark.",

      .waits_for_start = true,
      .draw_poster = draw_chutes_poster,
      .option_fields = chutes_fields,
      .fit_options = fit_chutes_options,
      .read_options = read_chutes_options,
      .make_view = make_chutes_view};
  return kit;
}

}  // namespace parlor::tui
