// Finding servers on a LAN: a client broadcasts a Discover datagram and servers answer it.
#pragma once

#include "protocol/client_messages.hpp"

namespace parlor::discovery {

// UDP, whichever TCP port a server plays on.
inline constexpr int port = default_port;
// An answer is never longer than its question, so questions are padded to this size.
inline constexpr std::size_t datagram_size = 512;

struct Discover {
  static constexpr std::string_view type = "discover";
  int protocol = protocol_version;

  static void fields(auto& f, auto& m) { f("protocol", m.protocol); }
};

// Clients connect to the address that it came from.
struct Server {
  static constexpr std::string_view type = "server";
  int protocol = protocol_version;
  std::string id;  // The same in every answer of one running server.
  std::string name;
  int port = default_port;
  int players = 0;
  int open_tables = 0;
  bool password = false;

  static void fields(auto& f, auto& m) {
    f("protocol", m.protocol);
    f("id", m.id, a_word);
    f("name", m.name, a_word);
    f("port", m.port, json::within({1, 65535}));
    f("players", m.players, json::a_count);
    f("open_tables", m.open_tables, json::a_count);
    f("password", m.password);
  }
};

std::string question();
// Empty unless `datagram` is a question and long enough for the answer.
std::string answer(std::string_view datagram, const Server& server);
std::optional<Server> read_answer(std::string_view datagram);

}  // namespace parlor::discovery
