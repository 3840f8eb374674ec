// One client, as the lobby sees it. The network, or a test, supplies the three calls, and keeps it
// alive until Lobby::disconnect.
#pragma once

#include "games/game.hpp"
#include "server/lobby/origins.hpp"

namespace parlor::server {

class Table;
using ChatAllowance = Allowance<10, 500>;

class Session : public std::enable_shared_from_this<Session> {
 public:
  enum class Stage : std::uint8_t { stranger, admitted, gone };

  explicit Session(std::shared_ptr<Origin> from) : share(std::move(from)) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // None of these calls back into the lobby.
  virtual void write(std::string_view bytes) = 0;
  // Closes once what was written has left.
  virtual void close() = 0;
  // Whether it is so far behind that it should be spared what it can do without.
  virtual bool congested() const = 0;

  // What every turn uses comes first, to share cache lines.
  Stage stage = Stage::stranger;
  bool missed_states = false;  // A spectator that was congested.
  std::optional<Seat> seat;
  Table* table = nullptr;
  std::optional<std::size_t> parcel;  // Its place in the outbox.
  Allowance<2000, 10> refusals;
  Allowance<1000, 5> requests;  // Everything but play.

  Share<&Origin::connections> share;
  std::string name;
  std::string token;
  bool bot = false;
  ChatAllowance chat;
  int jobs = 0;  // Questions that the background thread is working on.
};

}  // namespace parlor::server
