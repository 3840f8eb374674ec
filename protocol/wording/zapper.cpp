#include <format>

#include "protocol/wording/wording.hpp"

namespace parlor {
namespace {

std::string bugs_text(const std::vector<zapper::Bug>& bugs) {
  return counted(static_cast<int>(bugs.size()), "bug");
}

}  // namespace

const About& about(Zapper /*game*/) {
  static const About told{
      .blurb =
          "How good is your eye? Judge where each bug sits, and type its coordinates to zap it.",
      .rules =
          "Judge where a bug is, type its x and y, and {}. The field is 640 wide and 480 high, "
          "with 0,0 at the top left. A bug is 64 by 64.\n\n"
          "A shot zaps every bug under it, for a point each, and leaves a black mark to correct "
          "your next guess by. A shot off the field is refused and costs nothing.\n\n"
          "You have twice as many shots as there were bugs. Alone, you win by zapping them all, "
          "and there is no clock.\n\n"
          "Two to four players share the field and shoot in turn. A missed deadline spends a shot. "
          "The highest score wins, and a shared top score is a draw.",
      .plain_part = "shoot",
      .options = {{"Bugs",
                   {{"5", R"({"bugs":5})"},
                    {"10", R"({"bugs":10})"},
                    {"15", R"({"bugs":15})"},
                    {"20", R"({"bugs":20})"}},
                   1}}};
  return told;
}

Caption caption(const zapper::Event& event, const zapper::View& /*view*/, const SeatNames& names) {
  return std::visit(
      Overloaded{[&](Timeout e) {
                   return Caption{names[e.seat] + " ran out of time and lost a shot",
                                  Tone::warning};
                 },
                 [&](Quit e) { return Caption{names[e.seat] + " left the game", Tone::warning}; },
                 [&](const zapper::Shot& e) {
                   const std::string at = std::format(" at {},{}", e.at.x, e.at.y);
                   if (e.zapped.empty())
                     return Caption{names[e.seat] + " misses" + at, Tone::quiet};
                   return Caption{names[e.seat] + " hits " + bugs_text(e.zapped) + at, Tone::good};
                 }},
      event);
}

Ending ending(const PlacedResult& result, const zapper::View& view, const SeatNames& names) {
  if (result.reason == "forfeit") return {{"The round was given up.", Tone::warning}, "Game Over"};
  if (view.players.size() == 1) {
    if (result.winners.empty()) {
      return {{"Out of shots, with " + bugs_text(view.bugs) + " still alive.", Tone::warning},
              "Game Over"};
    }
    return {
        {"Every bug zapped, with " + counted(view.players[0].shots_left, "shot") + " to spare."},
        "Winner"};
  }
  const std::string why = view.bugs.empty() ? "Every bug is zapped." : "The shots have run out.";
  const auto score_of = [&](Seat seat) { return counted(view.players[seat].score, "point"); };
  return {{why + places_text(result, names, Zapper::seats(view), score_of)}};
}

// Where the bugs are is the whole game, so no word tells it.
void describe(reply::Narration& into, const zapper::View& view, Seats waiting,
              const SeatNames& names) {
  if (waiting.contains(view.current)) {
    const std::string left = counted(view.players[view.current].shots_left, "shot") + " left";
    into.choices.push_back({{left}, view.current, Verb::move, "Shoot"});
  }
  into.notes = {{bugs_text(view.bugs) + " left"}};
  into.summary = into.notes.front().text + ".";
  for (Seat seat = 0; seat < std::ssize(view.players); ++seat) {
    const zapper::Player& player = view.players[seat];
    into.summary += std::format(" {} has {} and {}.", names[seat], counted(player.score, "point"),
                                player.left ? "has left" : counted(player.shots_left, "shot"));
  }
}

}  // namespace parlor
