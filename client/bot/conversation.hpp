// A bot's side of the conversation with a server: messages in, messages out. No sockets or clocks.
#pragma once

#include <functional>

#include "client/bot/strategy.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::bot {

// Nothing changes: a message that is waiting to be sent still goes.
struct NoChange {};
// Replaces any message that is waiting to be sent.
struct Send {
  ClientMessage message;
  Millis delay{0};
};
// Drops any message that is waiting to be sent.
struct CancelSend {};
struct StopPlaying {
  bool failed = false;
  std::string message;  // Safe to print.
};
using Reaction = std::variant<NoChange, Send, CancelSend, StopPlaying>;

class Conversation {
 public:
  using MakeStrategy = std::function<AnyStrategy(const AnyGame&)>;

  // Without `join`, the token in our hello must hold a seat already. With a tournament's code, the
  // bot plays every game that it is given.
  Conversation(std::optional<request::Join> join, MakeStrategy make_strategy)
      : join_(std::move(join)), make_strategy_(std::move(make_strategy)) {}

  Reaction react(const ServerMessage& message);

 private:
  Reaction on(const reply::Welcome& welcome);
  Reaction on(const reply::Joined& joined);
  Reaction on(const reply::Table& table);
  Reaction on(const reply::State& state);
  Reaction on(const reply::Left& left);
  Reaction on(const reply::Tournament& tournament);
  Reaction on(const reply::Error& error);
  Reaction on(const reply::Notice& notice);

  template <Game G>
  Strategy<G>& strategy();
  template <Game G>
  ClientMessage answer(const Scene<G>& scene, int seq);
  Millis pause_before_answering(const reply::State& state) const;
  Reaction repeat_after(Millis delay) const;
  bool was_sent_to(std::string_view code) const;
  Reaction await_next_game();

  std::optional<request::Join> join_;
  MakeStrategy make_strategy_;
  std::optional<AnyStrategy> strategy_;
  bool competes_ = false;  // In a tournament.
  std::string match_;
  std::optional<Seat> seat_;
  double pace_ = 0;
  std::optional<ClientMessage> request_;  // The latest, for as long as it may need repeating.
  std::optional<int> answered_;           // The seq that `request_` answers.
};

}  // namespace parlor::bot
