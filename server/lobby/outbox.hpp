// Everything said to clients waits here until the store has committed what it tells of.
#pragma once

#include "protocol/codec.hpp"
#include "server/lobby/session.hpp"

namespace parlor::server {

inline reply::Error error_for(const Refusal& refusal) {
  return {{std::string(refusal.code()), refusal.what()}};
}

class Outbox {
 public:
  void send_line(Session& session, std::string_view line) {
    enlist(session);
    session.staged += line;
  }
  void send(Session& session, const ServerMessage& message) { send_line(session, encode(message)); }
  void close(Session& session) {
    enlist(session);
    session.close_after = true;
  }

  bool empty() const { return sessions_.empty(); }

  // One write a client, however many messages.
  void release() {
    constexpr std::size_t worth_keeping = 1024;
    for (const auto& session : sessions_) {
      session->write(session->staged);
      session->staged.clear();
      if (session->staged.capacity() > worth_keeping) session->staged.shrink_to_fit();
      session->in_outbox = false;
      if (session->close_after) session->close();
    }
    sessions_.clear();
  }

 private:
  void enlist(Session& session) {
    if (!std::exchange(session.in_outbox, true)) sessions_.push_back(session.shared_from_this());
  }

  std::vector<std::shared_ptr<Session>> sessions_;
};

}  // namespace parlor::server
