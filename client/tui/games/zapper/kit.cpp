#include "client/tui/games/zapper/kit.hpp"

#include "client/tui/games/zapper/field.hpp"

namespace parlor::tui {
namespace {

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
  static constexpr GameKit kit{.rules_part = "press Enter",
                               .draw_poster = draw_zapper_poster,
                               .option_fields = zapper_fields,
                               .read_options = read_zapper_options,
                               .make_view = make_zapper_view};
  return kit;
}

}  // namespace parlor::tui
