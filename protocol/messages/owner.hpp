// Looking after a server.
#pragma once

#include "protocol/messages/basics.hpp"

namespace parlor {

enum class AdminAction : std::uint8_t {
  list,
  mute,
  unmute,
  kick,
  ban,
  unban,
  approve,
  release,
  rename,
  password,
  strike,
  unstrike
};

template <>
inline constexpr std::array<std::string_view, 12> json::words<AdminAction>{
    "list",    "mute",    "unmute", "kick",     "ban",    "unban",
    "approve", "release", "rename", "password", "strike", "unstrike"};

}  // namespace parlor

namespace parlor::request {

struct Status : NoFields {
  static constexpr std::string_view type = "status";
};

// From the server's owner: lets the LAN in for as long as this connection lasts. What is left
// out comes from the settings.
struct Host {
  static constexpr std::string_view type = "host";
  std::string name{};
  std::string password{};
  int port = 0;  // One to try first.

  static void fields(auto& f, auto& m) {
    f.optional("name", m.name, a_word);
    f.optional("password", m.password, a_word);
    f.optional("port", m.port, json::within({0, 65535}));
  }
};

// From the server's owner. Each is answered by a page of `roster`.
struct Admin : Page {
  static constexpr std::string_view type = "admin";
  AdminAction action = AdminAction::list;
  std::string name{};   // For a ban or a mute, it may be an address.
  std::string value{};  // A new name or password, a device's tag, or a result's number.

  static void fields(auto& f, auto& m) {
    f("action", m.action);
    f.optional("name", m.name, a_word);
    f.optional("value", m.value, a_word);
    Page::fields(f, m);
  }
};

}  // namespace parlor::request

namespace parlor::reply {

struct Status {
  static constexpr std::string_view type = "status";
  std::string version;
  std::int64_t uptime_seconds = 0;
  int connections = 0;  // Besides the one that asks.
  int guests = 0;       // Of those, the people and outside bots who are not the server's owner.
  int players = 0;      // Connected and seated.
  int tables = 0;
  int playing = 0;
  int timers = 0;
  double turns_per_second = 0;
  std::int64_t memory_bytes = 0;

  static void fields(auto& f, auto& m) {
    f("version", m.version, a_word);
    f("uptime_seconds", m.uptime_seconds);
    f("connections", m.connections, json::a_count);
    f.optional("guests", m.guests, json::a_count);
    f("players", m.players, json::a_count);
    f("tables", m.tables, json::a_count);
    f("playing", m.playing, json::a_count);
    f("timers", m.timers, json::a_count);
    f("turns_per_second", m.turns_per_second, json::a_count);
    f("memory_bytes", m.memory_bytes);
  }
};

// The server is open to the LAN.
struct Hosting {
  static constexpr std::string_view type = "hosting";
  int port = 0;
  std::string name;
  bool password = false;
  bool already = false;  // It was before this request, and keeps its name and password.

  static void fields(auto& f, auto& m) {
    f("port", m.port, json::within({1, 65535}));
    f("name", m.name, a_word);
    f("password", m.password);
    f("already", m.already);
  }
};

struct RosterRow {
  std::string name;
  std::string address{};
  std::string device{};  // Its tag, or empty for somebody with no key.
  std::string table{};   // Its code, if they are at one.
  bool bot = false;
  bool muted = false;
  bool owner = false;

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("address", m.address, a_word);
    f("device", m.device, a_word);
    f("table", m.table, a_word);
    f.optional("bot", m.bot);
    f.optional("muted", m.muted);
    f.optional("owner", m.owner);
  }
};

// What a link to the web page is made of, besides the server's address.
struct WebEntry {
  bool https = false;
  std::string name{};    // To use in place of the address, or empty.
  std::string secret{};  // Stands for the password, if there is one.

  static void fields(auto& f, auto& m) {
    f("https", m.https);
    f("name", m.name);
    f("secret", m.secret, a_word);
  }
};

// For the server's owner: who is connected, by name.
struct Roster : Rows<RosterRow> {
  static constexpr std::string_view type = "roster";
  std::string done{};                // What the request did, in a sentence. Empty for `list`.
  std::vector<RosterRow> waiting{};  // New devices that ask for a name which is another key's.
  std::vector<RosterRow> banned{};   // The latest.
  std::optional<WebEntry> web{};

  static void fields(auto& f, auto& m) {
    Rows::fields(f, m);
    f("done", m.done, a_sentence);
    f("waiting", m.waiting, a_page);
    f("banned", m.banned, a_page);
    f.optional("web", m.web);
  }
};

}  // namespace parlor::reply
