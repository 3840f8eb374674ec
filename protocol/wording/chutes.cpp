#include <format>

#include "protocol/wording/wording.hpp"

namespace parlor {
namespace {

std::string jump_text(const chutes::Jump& jump) {
  return std::format("{}: {} to {}", jump.from, jump.is_ladder() ? "a ladder up" : "a chute down",
                     jump.to);
}

std::vector<Choice> chutes_choices(const chutes::View& view) {
  const chutes::State state{view};
  const Seat seat = view.current;
  const chutes::Pawn& pawn = view.pawns[seat];
  std::vector<Choice> choices;
  if (Chutes::must_pass(state)) return choices;
  const auto offer = [&](Verb verb, const char* label, Caption told, std::optional<int> tile) {
    if (!Chutes::check(state, seat, {verb}))
      choices.push_back({std::move(told), seat, verb, label, {}, {}, tile});
  };
  if (view.roll) {
    offer(Verb::move, view.roll_is_useless() ? "Pass" : "Move", forecast(view), landing(view));
    offer(Verb::roll, "Re-roll", {counted(pawn.rerolls, "re-roll") + " left"}, {});
  } else {
    const bool needs_six = view.board.landing(pawn.tile, 2) == chutes::off_board;
    offer(Verb::roll, "Roll", {needs_six ? "It takes a 6 to enter" : ""}, {});
  }
  if (!pawn.moves.empty()) {
    const int back = pawn.moves.back().from;
    offer(Verb::undo, "Undo",
          {std::format("Back to {}, {} left", back, counted(pawn.undos, "undo"))}, back);
  }
  return choices;
}

std::string chutes_summary(const chutes::View& view, const SeatNames& names) {
  std::string text;
  for (Seat seat = 0; seat < std::ssize(view.pawns); ++seat) {
    const chutes::Pawn& pawn = view.pawns[seat];
    text +=
        names[seat] + (pawn.left                        ? " has left. "
                       : pawn.tile == chutes::off_board ? " is in the tray. "
                                                        : std::format(" is on {}. ", pawn.tile));
  }
  const std::string& mover = names[view.current];
  if (view.roll) text += std::format("{} has rolled {}. ", mover, chutes::total_of(*view.roll));

  const int tile = view.pawns[view.current].tile;
  const Range totals = chutes::dice_totals(view.board.dice);
  for (int total = totals.min; total <= totals.max; ++total) {
    const int reached = view.board.landing(tile, total);
    const int end = view.board.after_jump(reached);
    if (reached != tile && end != reached)
      text += std::format("A roll of {} takes {} to {}. ", total, mover, jump_text({reached, end}));
  }
  text.pop_back();
  return text;
}

}  // namespace

const About& about(Chutes /*game*/) {
  static const About told{
      .blurb =
          "Race to tile 100, up the ladders and down the chutes. Spend your re-rolls and undos "
          "well.",
      .rules =
          "The first pawn to reach tile 100 wins; spare pips are ignored. Pawns wait in the tray "
          "until a total of exactly 6 puts them on tile 1; with a quick start, any total does.\n\n"
          "Roll, then move. {}\n\n"
          "You have 5 re-rolls and 3 undos a game, and may use several in one turn. An undo takes "
          "back your latest move that still stands, and keeps your turn and your roll. Entering "
          "cannot be undone.\n\n"
          "The clock covers the whole turn. When it runs out the turn is skipped.\n\n"
          "The classic game has a fixed board and one die. It needs no 6 to enter, has no undos or "
          "re-rolls, and a roll past 100 stays put.",
      .plain_part =
          "Ending at the foot of a ladder climbs it, and ending at the top of a chute slides down "
          "it.",
      .can_save = true,
      .options = {{"Variant",
                   {{"Two dice", "{}"},
                    {"Two dice, quick start", R"({"entry":"any"})"},
                    {"One 12-sided die", R"({"dice":"1d12"})"},
                    {"One 12-sided die, quick start", R"({"dice":"1d12","entry":"any"})"},
                    {"Classic", R"({"variant":"classic"})"}}}}};
  return told;
}

Caption caption(const chutes::Event& event, const chutes::View& view, const SeatNames& names) {
  Caption told = std::visit(
      Overloaded{[](Timeout) { return Caption{"ran out of time: turn skipped", Tone::warning}; },
                 [](Quit) { return Caption{"left the game", Tone::warning}; },
                 [](const chutes::Rolled& e) {
                   return Caption{std::format("{} {}", e.again ? "re-rolls" : "rolls",
                                              chutes::total_of(e.dice)),
                                  Tone::quiet};
                 },
                 [](chutes::Passed) { return Caption{"cannot move"}; },
                 [](chutes::Undid) { return Caption{"takes a move back"}; },
                 [](chutes::Walked e) {
                   if (e.from == chutes::off_board && e.to == 1) return Caption{"enters the board"};
                   return Caption{std::format("walks {}to {}", e.to < e.from ? "back " : "", e.to)};
                 },
                 [&](chutes::Jumped e) {
                   if (view.board.after_jump(e.from) != e.to)
                     return Caption{std::format("goes back along it to {}", e.to)};
                   if (e.to > e.from)
                     return Caption{std::format("climbs a ladder to {}!", e.to), Tone::good};
                   return Caption{std::format("slides down a chute to {}!", e.to), Tone::danger};
                 }},
      event);
  told.text = names[std::visit([](const auto& one) { return one.seat; }, event)] + " " + told.text;
  return told;
}

Ending ending(const PlacedResult& result, const chutes::View& /*view*/, const SeatNames& names) {
  if (result.winners.empty()) {
    return {{"Fewer than two players are left, so the game ends with no winner.", Tone::warning},
            "Too few players"};
  }
  return {{names[result.winners.first()] + " reached tile 100 first."}};
}

std::optional<int> landing(const chutes::View& view) {
  if (!view.roll || view.roll_is_useless()) return std::nullopt;
  return view.board.landing(view.pawns[view.current].tile, chutes::total_of(*view.roll));
}

Caption forecast(const chutes::View& view) {
  const auto tile = landing(view);
  if (!tile) {
    // With a quick start, no roll from the tray comes here.
    const bool in_tray = view.pawns[view.current].tile == chutes::off_board;
    return {std::string(in_tray ? "It takes a 6 to enter" : "That is past 100") +
            (Chutes::must_pass({view}) ? ": the turn passes by itself" : ": pass, or re-roll")};
  }
  const chutes::Jump jump{*tile, view.board.after_jump(*tile)};
  if (jump.to == jump.from) return {std::format("Lands on {}", *tile)};
  return {"Lands on " + jump_text(jump), jump.is_ladder() ? Tone::good : Tone::danger};
}

void describe(reply::Narration& into, const chutes::View& view, Seats waiting,
              const SeatNames& names) {
  if (waiting.contains(view.current)) into.choices = chutes_choices(view);
  if (view.roll) into.notes = {forecast(view)};
  into.summary = chutes_summary(view, names);
}

}  // namespace parlor
