#include "server/records/result_wording.hpp"

#include <algorithm>
#include <format>

#include "protocol/wording/wording.hpp"

namespace parlor::server {
namespace {

std::string names_where(std::span<const NamedPlace> places, auto wanted) {
  std::vector<std::string> names;
  for (const NamedPlace& one : places) {
    if (std::invoke(wanted, one)) names.push_back(one.name);
  }
  return listed(names);
}

bool came_first(const NamedPlace& one) { return one.place == 1; }

bool stopped_early(std::span<const NamedPlace> places) {
  return !std::ranges::all_of(places, &NamedPlace::counts);
}

}  // namespace

std::string result_for(std::span<const NamedPlace> places, std::size_t own) {
  const NamedPlace& me = places[own];
  if (places.size() == 1) return me.won ? "Won alone" : "Played alone";
  const std::string others = names_where(places, [&](const auto& one) { return &one != &me; });
  if (stopped_early(places)) {
    return std::format("{} against {}", me.counts ? "Gave up" : "Unfinished", others);
  }
  if (!came_first(me)) {
    const std::string first = names_where(places, came_first);
    if (places.size() == 2) return std::format("Lost to {}", first);
    return std::format("{} of {}, behind {}", ordinal(me.place), places.size(), first);
  }
  if (std::ranges::count_if(places, came_first) == 1) return std::format("Beat {}", others);
  return std::format("Drew with {}", names_where(places, [&](const auto& one) {
                       return &one != &me && came_first(one);
                     }));
}

std::string result_headline(std::span<const NamedPlace> places, const AnyGame& game) {
  const std::string_view title = title_of(game);
  const std::string first = names_where(places, came_first);
  if (places.size() == 1) {
    return std::format("{} {} {} alone", places[0].name, places[0].won ? "won" : "played", title);
  }
  if (stopped_early(places)) {
    const std::string all = names_where(places, [](const auto&) { return true; });
    return std::format("{} did not finish {}", all, title);
  }
  if (std::ranges::count_if(places, came_first) > 1) {
    return std::format("{} drew at {}", first, title);
  }
  const std::string rest = places.size() > 3 ? std::format("{} others", places.size() - 1)
                                             : names_where(places, std::not_fn(came_first));
  return std::format("{} beat {} at {}", first, rest, title);
}

}  // namespace parlor::server
