// Everything said to clients waits here until the store has committed what it tells of.
#pragma once

#include <span>

#include "protocol/codec.hpp"
#include "server/lobby/session.hpp"

namespace parlor::server {

inline reply::Error error_for(const Refusal& refusal) {
  return {{std::string(refusal.code()), refusal.what()}};
}

class Outbox {
 public:
  void send_line(Session& session, std::string_view line) { parcel_for(session).bytes += line; }
  void send(Session& session, const ServerMessage& message) { send_line(session, encode(message)); }
  void close(Session& session) { parcel_for(session).close_after = true; }

  bool empty() const { return used_ == 0; }

  // One write a client, however many messages.
  void release() {
    constexpr std::size_t bytes_worth_keeping = 2048;
    constexpr std::size_t parcels_worth_keeping = 2048;
    for (Parcel& parcel : std::span(parcels_).first(used_)) {
      const auto session = std::move(parcel.session);
      session->parcel.reset();
      session->write(parcel.bytes);
      if (std::exchange(parcel.close_after, false)) session->close();
      parcel.bytes.clear();
      if (parcel.bytes.capacity() > bytes_worth_keeping) parcel.bytes.shrink_to_fit();
    }
    used_ = 0;
    if (parcels_.size() > parcels_worth_keeping) parcels_.resize(parcels_worth_keeping);
  }

 private:
  struct Parcel {
    std::shared_ptr<Session> session;
    std::string bytes;
    bool close_after = false;
  };

  Parcel& parcel_for(Session& session) {
    if (!session.parcel) {
      if (used_ == parcels_.size()) parcels_.emplace_back();
      parcels_[used_].session = session.shared_from_this();
      session.parcel = used_++;
    }
    return parcels_[*session.parcel];
  }

  std::vector<Parcel> parcels_;  // Used again batch after batch, so a turn allocates nothing.
  std::size_t used_ = 0;
};

}  // namespace parlor::server
