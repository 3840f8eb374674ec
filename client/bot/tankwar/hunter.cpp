#include "client/bot/tankwar/hunter.hpp"

#include <cmath>

#include "client/bot/tankwar/crowd.hpp"

namespace parlor::tankwar::ai {
namespace {

constexpr Temper dodging{};
constexpr Temper searching{.rash = 0.08F, .keen = 6, .rash_and_keen = 3, .edge = 0.3F};
// No move is so unlikely that it settles the matter for good.
constexpr float least_odds = 0.01F;
// Taking a searcher for a dodger costs more than the reverse.
constexpr float doubt = -1;

}  // namespace

Hunter::Hunter(const View& view, Seat seat) {
  if (!shrink_every_range.contains(view.shrink_every)) return;
  for (const Seat rival : rivals_of(view, seat)) {
    const bool same_colour = on_same_colour(view.tanks[seat].pose, view.tanks[rival].pose);
    for_dodgers_[same_colour ? 1 : 0] = Chart::find({view.shrink_every, same_colour, dodging});
    if (view.tanks.size() == 2)
      for_searcher_ = Chart::find({view.shrink_every, same_colour, searching});
  }
}

std::optional<PerAction<float>> Hunter::rate_moves(const View& pair) {
  const Pose& them = pair.tanks[1].pose;
  const auto& for_dodger = for_dodgers_[on_same_colour(pair.tanks[0].pose, them) ? 1 : 0];
  if (!for_dodger.valid() || pair.turn < Chart::first_turn(pair.shrink_every)) return std::nullopt;
  const auto dodger = for_dodger.get().advise(pair);
  if (!dodger) return std::nullopt;
  const auto searcher = for_searcher_.valid() ? for_searcher_.get().advise(pair) : std::nullopt;
  if (!searcher) return dodger->prospects;

  learn(pair);
  forecast_ = {pair.turn, them, {}};
  for (const Action theirs : all_actions) {
    forecast_->evidence[theirs] =
        std::log((searcher->odds[theirs] + least_odds) / (dodger->odds[theirs] + least_odds));
  }
  return (evidence_ > doubt ? searcher : dodger)->prospects;
}

void Hunter::learn(const View& pair) {
  if (!forecast_ || forecast_->turn + 1 != pair.turn) return;
  for (const Action theirs : all_actions) {
    if (forecast_->them.after(theirs) == pair.tanks[1].pose)
      evidence_ += forecast_->evidence[theirs];
  }
}

}  // namespace parlor::tankwar::ai
