#include "server/records/career.hpp"

#include <bit>

#include "engine/varint.hpp"

namespace parlor::server {

void Chart::add(int games, int value) {
  if (games % stride != 0) return;
  points.push_back(value);
  if (std::ssize(points) < max_page) return;
  for (std::size_t kept = 0; kept < max_page / 2; ++kept) points[kept] = points[2 * kept];
  points.resize(max_page / 2);
  stride *= 2;
}

void Career::set_rating(Rating after) {
  if (games == 0) chart.add(0, rating.shown());
  rating = after;
  chart.add(++games, rating.shown());
}

void Career::remember(Played played) {
  constexpr std::size_t kept = 50;
  if (recent.size() == kept) recent.erase(recent.begin());
  recent.push_back(played);
}

std::vector<int> Career::rating_over_time() const {
  std::vector<int> points = chart.points;
  if (games % chart.stride != 0) points.push_back(rating.shown());
  return points;
}

// Varints throughout, with the sign in the lowest bit.
std::string Career::bytes() const {
  std::string out;
  const auto put_one = [&](std::int64_t number) {
    const auto doubled = static_cast<std::uint64_t>(number) << 1U;
    append_varint(out, number < 0 ? ~doubled : doubled);
  };
  const auto put = [&](auto... numbers) { (put_one(numbers), ...); };
  put(std::bit_cast<std::int64_t>(rating.mu), std::bit_cast<std::int64_t>(rating.sigma), games, bot,
      evening.first, evening.won, evening.played, chart.stride, std::ssize(chart.points));
  for (const int point : chart.points) put(point);
  put(std::ssize(recent));
  for (const auto& [result, change] : recent) put(result, change.has_value(), change.value_or(0));
  put(std::ssize(opponents));
  for (const auto& [id, met] : opponents) put(id, met.won, met.drawn, met.lost);
  return out;
}

Career Career::from_bytes(std::string_view bytes) {
  const auto wide = [&] {
    const std::uint64_t stored = take_varint(bytes);
    return static_cast<std::int64_t>((stored & 1U) != 0 ? ~(stored >> 1U) : stored >> 1U);
  };
  const auto number = [&] { return static_cast<int>(wide()); };
  Career career;
  career.rating = {std::bit_cast<double>(wide()), std::bit_cast<double>(wide())};
  career.games = number();
  career.bot = number() != 0;
  career.evening = {wide(), number(), number()};
  career.chart.stride = number();
  for (int left = number(); left > 0; --left) career.chart.points.push_back(number());
  for (int left = number(); left > 0; --left) {
    const ResultId result = wide();
    const bool rated = number() != 0;
    const int change = number();
    career.remember({result, rated ? std::optional(change) : std::nullopt});
  }
  for (int left = number(); left > 0; --left) {
    const PlayerId id = wide();
    career.opponents.emplace_hint(career.opponents.end(), id,
                                  Meetings{number(), number(), number()});
  }
  if (!bytes.empty() || career.chart.stride < 1 || std::ssize(career.chart.points) >= max_page) {
    throw std::runtime_error("a stored rating makes no sense");
  }
  return career;
}

}  // namespace parlor::server
