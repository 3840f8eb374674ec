#include "server/tables/audience.hpp"

#include "protocol/text.hpp"

namespace parlor::server {

void Audience::send_narration(Session& session, const Narrate& narrate,
                              std::optional<Outbox::Line>& made) const {
  if (!made) made = outbox_.keep(narrate());
  outbox_.send(session, *made);
}

void Audience::tell(const ServerMessage& message, const Narrate& narrate) const {
  const auto line = outbox_.keep(encode(message));
  std::optional<Outbox::Line> narration;
  seating_.for_each_session([&](Session& session) {
    if (session.narrated && narrate) send_narration(session, narrate, narration);
    outbox_.send(session, line);
  });
}

void Audience::tell_players(const ServerMessage& message) const {
  seating_.for_each_session([&](Session& session) {
    if (seating_.find(session.token) != nullptr) outbox_.send(session, message);
  });
}

void Audience::show(std::string_view state, bool is_last, const Narrate& narrate) const {
  const auto line = outbox_.keep(state);
  std::optional<Outbox::Line> narration;
  seating_.for_each_session([&](Session& session) {
    session.missed_states = !session.seat && !is_last && session.congested();
    if (session.missed_states) return;
    if (session.narrated) send_narration(session, narrate, narration);
    outbox_.send(session, line);
  });
}

void Audience::tell_rated(const reply::Rated& rated) {
  rated_ = encode(rated);
  tell(rated);
}

void Audience::repeat_rated(Session& session) const {
  if (!rated_.empty()) outbox_.send_line(session, rated_);
}

void Audience::chat(Session& from, const std::string& text, TimePoint now) {
  const reply::Chat line{from.name, from.seat, checked_chat(text)};
  const bool allowed = from.seat ? seat_chat_[*from.seat].take(now)
                                 : from.chat.take(now) && spectator_chat_.take(now);
  if (!allowed) throw Refusal(code::too_fast, "That is a lot of chat. Wait a moment.");
  tell(line);
}

}  // namespace parlor::server
