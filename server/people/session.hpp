// One client, as the lobby sees it. The network, or a test, supplies the three calls, and keeps it
// alive until Lobby::disconnect.
#pragma once

#include "games/game.hpp"
#include "server/people/address_quota.hpp"

namespace parlor::server {

class Table;
class Tournament;
using ChatBucket = TokenBucket<10, 500>;

class Session : public std::enable_shared_from_this<Session> {
 public:
  enum class Stage : std::uint8_t { stranger, admitted, gone };

  explicit Session(std::shared_ptr<AddressQuota> from) : use_(std::move(from)) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // None of these calls back into the lobby.
  virtual void write(std::string_view bytes) = 0;
  // Closes once what was written has left.
  virtual void close() = 0;
  // Whether it is so far behind that it should be spared what it can do without.
  virtual bool congested() const = 0;

  bool takes_name() const { return !is_private && !is_server_bot && !is_screen; }
  // Whom a ban or a mute is for.
  const std::string& key_or_address() const { return key.empty() ? address : key; }

  // What every turn uses comes first, to share cache lines.
  Stage stage = Stage::stranger;
  bool missed_states = false;  // A spectator that was congested.
  bool narrated = false;       // It wants a narration before each state.
  std::optional<Seat> seat;
  Table* table = nullptr;
  std::optional<std::size_t> parcel;  // Its place in the outbox.
  TokenBucket<2000, 10> refusals;
  TokenBucket<1000, 5> requests;  // Everything but play.

  // Null on the server's own machine.
  const std::shared_ptr<AddressQuota>& quota() const { return use_.quota(); }
  void count_against(std::shared_ptr<AddressQuota> quota) { use_.move_to(std::move(quota)); }

  std::string name;
  std::string token;
  std::string key;      // Of its device, or empty.
  std::string address;  // Without the port.
  std::string channel;  // What its proofs are bound to. Empty without TLS, and for a page.
  std::string nonce;    // Of the challenge that it has yet to answer.
  bool bot = false;
  bool is_encrypted = false;
  bool is_proxied = false;  // Its connection comes from this machine, though it does not.
  bool is_server_bot = false;
  bool is_owner = false;             // It has shown that it can read the data directory.
  bool is_private = false;           // It takes no name, and its tables are private.
  bool is_screen = false;            // It takes no name, and only looks on.
  bool hosts = false;                // It keeps the server open to the LAN.
  Tournament* tournament = nullptr;  // The one that it hears of.
  std::uint64_t arrival = 0;         // Its place in the order in which people came.
  ChatBucket chat;
  int jobs = 0;  // Questions that the background thread is working on.

 private:
  QuotaUse<&AddressQuota::connections> use_;
};

}  // namespace parlor::server
