// Everybody who is connected to a table, as those who hear of it.
#pragma once

#include "server/people/outbox.hpp"
#include "server/tables/seating.hpp"

namespace parlor::server {

class Audience {
 public:
  Audience(Outbox& outbox, const Seating& seating) : outbox_(outbox), seating_(seating) {}

  // Makes the line that goes first to those who asked for narration. It is called at most once.
  using Narrate = std::function<std::string()>;

  void tell(const ServerMessage& message, const Narrate& narrate = {}) const;
  void tell_players(const ServerMessage& message) const;
  // Each state is whole, so a spectator who cannot keep up skips all but the last.
  void show(std::string_view state, bool is_last, const Narrate& narrate) const;
  // It is kept for those who come to the finished table later.
  void tell_rated(const reply::Rated& rated);
  void repeat_rated(Session& session) const;
  // Throws a Refusal.
  void chat(Session& from, const std::string& text, TimePoint now);

 private:
  void send_narration(Session& session, const Narrate& narrate,
                      std::optional<Outbox::Line>& made) const;

  Outbox& outbox_;
  const Seating& seating_;
  std::string rated_;
  // Counted by the table, so that coming back on a new connection resets nothing.
  std::array<ChatBucket, max_seats> seat_chat_;
  TokenBucket<30, 100> spectator_chat_;
};

}  // namespace parlor::server
