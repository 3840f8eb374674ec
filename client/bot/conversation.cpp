#include "client/bot/conversation.hpp"

#include <algorithm>
#include <format>

#include "client/bot/catalog.hpp"
#include "protocol/codes.hpp"
#include "protocol/text.hpp"

namespace parlor::bot {
namespace {

StopPlaying outcome(const Result& result, Seat seat) {
  const std::string verdict = result.winners.contains(seat) ? "Won"
                              : result.winners.empty()      ? "Nobody won"
                                                            : "Lost";
  return {false, verdict + " (" + printable(result.reason) + ")."};
}

std::string_view type_of(const ClientMessage& message) {
  return std::visit([]<class Message>(const Message&) { return Message::type; }, message);
}

}  // namespace

Reaction Conversation::react(const ServerMessage& message) {
  return std::visit(
      [this]<class Message>(const Message& one) -> Reaction {
        if constexpr (requires { this->on(one); } && !std::same_as<Message, reply::Frame>) {
          return on(one);
        } else {
          return NoChange{};
        }
      },
      message);
}

Reaction Conversation::on(const reply::Welcome& welcome) {
  if (welcome.rejoined) return CancelSend{};
  if (competes_) {
    // The answer says whether we are still in it. A `join` would undo a removal.
    request_ = request::Watch{join_->match};
    return repeat_after(Millis(0));
  }
  if (seat_ || !join_) return StopPlaying{true, "The server no longer holds a seat for this bot."};
  request_ = *join_;
  return repeat_after(Millis(0));
}

Reaction Conversation::on(const reply::Joined& joined) {
  if (!joined.seat) return StopPlaying{true, "The server gave this bot no seat."};
  if (std::exchange(match_, joined.match) != joined.match) {
    strategy_.reset();
    seat_.reset();
  }
  if (seat_ != joined.seat) {
    request_.reset();
    answered_.reset();
  }
  seat_ = joined.seat;
  return CancelSend{};
}

Reaction Conversation::on(const reply::Table& table) {
  pace_ = table.pace;
  if (table.tournament && was_sent_to(*table.tournament)) competes_ = true;
  if (!seat_ || table.phase != Phase::waiting) return NoChange{};
  std::visit([&]<Game G>(G) { strategy<G>().prepare(std::get<ViewOf<G>>(table.start), *seat_); },
             table.game());
  return NoChange{};
}

Reaction Conversation::on(const reply::State& state) {
  if (!seat_) return NoChange{};
  if (state.result) return competes_ ? await_next_game() : outcome(*state.result, *seat_);
  // The decoder holds `waiting` to the view's seats, so past here ours is one of them.
  if (!state.waiting.contains(*seat_)) {
    request_.reset();
    return CancelSend{};
  }
  // A state that comes again after a rejoin gets the same answer.
  if (!request_ || answered_ != state.seq) {
    request_ = std::visit([&](const auto& scene) { return answer(scene, state.seq); }, state.scene);
    answered_ = state.seq;
  }
  return repeat_after(Millis(state.busy_ms) + pause_before_answering(state));
}

Reaction Conversation::on(const reply::Left& left) {
  if (competes_ && !was_sent_to(left.match)) return await_next_game();
  return StopPlaying{false, std::format("Left the {} ({}).", competes_ ? "tournament" : "table",
                                        json::word_for(left.reason))};
}

Reaction Conversation::on(const reply::Tournament& tournament) {
  if (!was_sent_to(tournament.code)) return NoChange{};
  competes_ = true;
  if (tournament.phase == TournamentPhase::finished) {
    const auto text = std::format("{}. {}", tournament.progress, tournament.you.text);
    return StopPlaying{false, printable(trimmed(text))};
  }
  if (!tournament.you.entry) return StopPlaying{true, "This bot is no longer in the tournament."};
  return NoChange{};
}

Reaction Conversation::on(const reply::Error& error) {
  const std::string& why = error.code;
  // The match has moved on, and the state that says so is already here.
  const bool overtaken = why == code::stale || why == code::not_your_turn ||
                         why == code::not_playing || (competes_ && why == code::not_at_table);
  if (overtaken && error.request != request::Join::type) return NoChange{};
  if (why == code::busy || why == code::too_fast || why == code::storage) {
    // A 1.0 server does not say which request it refuses.
    if (request_ && error.request && error.request != type_of(*request_)) return NoChange{};
    return repeat_after(Millis(why == code::busy ? 25 : 500));
  }
  return StopPlaying{true, printable(error.message)};
}

Reaction Conversation::on(const reply::Notice& notice) {
  return notice.code == code::storage_restored ? repeat_after(Millis(0)) : NoChange{};
}

template <Game G>
Strategy<G>& Conversation::strategy() {
  if (!strategy_ || !std::holds_alternative<StrategyPtr<G>>(*strategy_)) {
    strategy_ = make_strategy_(G{});
  }
  return *std::get<StrategyPtr<G>>(*strategy_);
}

template <Game G>
ClientMessage Conversation::answer(const Scene<G>& scene, int seq) {
  return command_message(strategy<G>().decide(scene.view, *seat_), seq);
}

Millis Conversation::pause_before_answering(const reply::State& state) const {
  const auto wanted = std::chrono::duration_cast<Millis>(
      pace_ * std::visit([](const auto& scene) { return human_pause(scene.view); }, state.scene));
  if (!state.deadline_ms) return wanted;
  // One turn can hold ten commands. Each pauses for a small share of what a reserve leaves over.
  constexpr int reserve_ms = 1000;
  return std::clamp(Millis((*state.deadline_ms - state.busy_ms - reserve_ms) / 6), Millis(0),
                    wanted);
}

bool Conversation::was_sent_to(std::string_view code) const {
  return join_ && ascii_lower(trimmed(join_->match)) == ascii_lower(code);
}

Reaction Conversation::await_next_game() {
  request_.reset();
  seat_.reset();
  return CancelSend{};
}

Reaction Conversation::repeat_after(Millis delay) const {
  if (!request_) return NoChange{};
  return Send{*request_, delay};
}

}  // namespace parlor::bot
