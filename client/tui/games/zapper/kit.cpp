#include "client/tui/games/zapper/kit.hpp"

#include "client/tui/games/zapper/field.hpp"

namespace parlor::tui {
namespace {

constexpr std::string_view zapper_rules =
    "Judge where a bug is, type its x and y, and press Enter. The field is 640 wide and 480 high, "
    "with 0,0 at the top left. A bug is 64 by 64.\n\n"
    "A shot zaps every bug under it, for a point each, and leaves a black mark to correct your "
    "next guess by. A shot off the field is refused and costs nothing.\n\n"
    "You have twice as many shots as there were bugs. Alone, you win by zapping them all, and "
    "there is no clock.\n\n"
    "Two to four players share the field and shoot in turn. A missed deadline spends a shot. The "
    "highest score wins, and a shared top score is a draw.";

std::vector<Field> zapper_fields() {
  return {{.label = "Bugs",
           .input = TextField(std::to_string(zapper::Options{}.bugs), 8),
           .help = "From 5 to 20. You get two shots for each."}};
}

AnySetup read_zapper_options(std::span<const Field> fields) {
  return Setup<Zapper>{
      .rules = {fields[0].number(zapper::bug_count, "Choose from 5 to 20 bugs. How many?")}};
}

}  // namespace

const GameKit& kit_for(Zapper /*game*/) {
  static constexpr GameKit kit{
      .blurb =
          "How good is your eye? Judge where each bug sits, and type its coordinates to zap it.",
      .rules = zapper_rules,
      .draw_poster = draw_zapper_poster,
      .option_fields = zapper_fields,
      .read_options = read_zapper_options,
      .make_view = make_zapper_view};
  return kit;
}

}  // namespace parlor::tui
