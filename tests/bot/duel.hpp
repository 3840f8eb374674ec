#pragma once

#include "client/bot/arena/contest.hpp"

namespace parlor::test {

// Seeded games between two built-in bots, counted from the side of the first.
template <Game G>
arena::HeadToHead duel(const std::string& first, const std::string& second, int games,
                       const typename G::Options& rules = {}) {
  arena::ArenaPlan plan;
  plan.setup = Setup<G>{.rules = rules};
  plan.entrants = {arena::Entrant::built_in(first, G{}), arena::Entrant::built_in(second, G{})};
  plan.games = games;
  plan.seed = 1;
  plan.jobs = 2;
  arena::Contest contest(plan, nullptr, {});
  contest.admit({std::nullopt, std::nullopt});
  contest.play([](std::int64_t, std::int64_t) {});
  return contest.tally().pairs().at({0, 1});
}

}  // namespace parlor::test
