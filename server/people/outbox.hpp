// Everything said to clients waits here until the store has committed what it tells of.
#pragma once

#include "protocol/codec.hpp"
#include "server/people/session.hpp"

namespace parlor::server {

// `request` is the type of the message that is refused, or empty.
inline reply::Error error_for(const Refusal& refusal, std::string_view request = {}) {
  reply::Error error{{std::string(refusal.code()), refusal.what()}};
  if (!request.empty()) error.request = request;
  return error;
}

class Outbox {
 public:
  // A line that is kept once, however many it is sent to. It lasts until release().
  struct Line {
    std::size_t offset = 0;
    std::size_t size = 0;
  };
  Line keep(std::string_view line) {
    lines_ += line;
    return {lines_.size() - line.size(), line.size()};
  }

  void send(Session& session, Line line) {
    Parcel& parcel = parcel_for(session);
    if (parcel.last.size > 0) parcel.earlier += text_of(parcel.last);
    parcel.last = line;
  }
  void send(Session& session, const ServerMessage& message) {
    send(session, keep(encode(message)));
  }
  void send_line(Session& session, std::string_view line) { send(session, keep(line)); }
  void close(Session& session) { parcel_for(session).close_after = true; }

  // Nobody else keeps a session that has gone, and it may still be owed last words.
  void hold(Session& gone) {
    if (gone.parcel) gone_.push_back(gone.shared_from_this());
  }

  bool empty() const { return parcels_.empty(); }

  // One write a client, however many messages.
  void release() {
    for (Parcel& parcel : parcels_) {
      const std::string_view last = text_of(parcel.last);
      parcel.session->parcel.reset();
      parcel.session->write(parcel.earlier.empty() ? last : parcel.earlier += last);
      if (parcel.close_after) parcel.session->close();
    }
    parcels_.clear();
    gone_.clear();
    lines_.clear();
    constexpr std::size_t bytes_worth_keeping = 1 << 20;
    if (lines_.capacity() > bytes_worth_keeping) lines_.shrink_to_fit();
    if (parcels_.capacity() * sizeof(Parcel) > bytes_worth_keeping) parcels_.shrink_to_fit();
  }

 private:
  // Most hold one line, and those need no copy of it.
  struct Parcel {
    Session* session = nullptr;
    std::string earlier{};
    Line last{};
    bool close_after = false;
  };

  Parcel& parcel_for(Session& session) {
    if (!session.parcel) {
      session.parcel = parcels_.size();
      parcels_.push_back({&session});
      if (session.stage == Session::Stage::gone) hold(session);
    }
    return parcels_[*session.parcel];
  }
  std::string_view text_of(Line line) const { return {lines_.data() + line.offset, line.size}; }

  std::string lines_;
  std::vector<Parcel> parcels_;
  std::vector<std::shared_ptr<Session>> gone_;
};

}  // namespace parlor::server
