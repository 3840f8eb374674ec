#include "protocol/captions.hpp"

namespace parlor {
namespace {

std::string caption_of(const tankwar::Options& options) {
  const int every = options.shrink_every;
  const std::string shrinking = every == tankwar::usual_shrink_every ? ""
                                : every == tankwar::blitz_shrink_every
                                    ? ", Blitz"
                                    : ", shrinks every " + std::to_string(every);
  return std::to_string(options.life) + " life" + shrinking +
         (TankWar::made_up(options) ? ", own starts" : "");
}

std::string caption_of(const chutes::Options& options) {
  const std::string kind = options.variant == chutes::Variant::classic ? "classic"
                           : options.dice == chutes::Dice::one_d12     ? "one 12-sided die"
                                                                       : "two dice";
  return kind + (options.entry == chutes::Entry::any ? ", quick start" : "") +
         (Chutes::made_up(options) ? ", own board" : "");
}

std::string caption_of(const zapper::Options& options) {
  return std::to_string(options.bugs) + " bugs";
}

}  // namespace

std::string rules_caption(const AnySetup& setup) {
  return std::visit([](const auto& one) { return caption_of(one.rules); }, setup) +
         (table_options(setup).seed ? ", chosen seed" : "");
}

}  // namespace parlor
