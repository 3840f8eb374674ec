// What a server may send.
#pragma once

#include "protocol/client_messages.hpp"
#include "protocol/messages/lists.hpp"
#include "protocol/messages/table.hpp"
#include "protocol/narration.hpp"
#include "protocol/state.hpp"

namespace parlor::reply {

struct Challenge {
  static constexpr std::string_view type = "challenge";
  std::string nonce;
  std::string fingerprint;
  std::string server;  // What it calls itself.
  bool password = false;
  std::string page{};  // The version of the web page that it serves.

  static void fields(auto& f, auto& m) {
    f.optional("page", m.page, a_word);
    f("nonce", m.nonce, a_word);
    f("fingerprint", m.fingerprint, a_word);
    f("server", m.server, a_word);
    f("password", m.password);
  }
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = protocol_version;
  std::string token;      // Empty where a key brings the client back.
  std::string name;       // What the server calls this client.
  std::string server;     // What it calls itself.
  bool rejoined = false;  // The token held a place, and `joined` follows.

  static void fields(auto& f, auto& m) {
    f("protocol", m.protocol);
    f("token", m.token, a_word);
    f.optional("name", m.name, a_word);
    f.optional("server", m.server, a_word);
    f.optional("rejoined", m.rejoined);
  }
};

// The server's owner has given this client another name.
struct Renamed {
  static constexpr std::string_view type = "renamed";
  std::string name;

  static void fields(auto& f, auto& m) { f("name", m.name, a_word); }
};

struct Pong : request::NoFields {
  static constexpr std::string_view type = "pong";
};

struct AddDevice {
  static constexpr std::string_view type = "add_device";
  std::string share;
  int seconds = 0;  // For which the code works.

  static void fields(auto& f, auto& m) {
    f("share", m.share, a_word);
    f("seconds", m.seconds, json::a_count);
  }
};

struct Coded {
  std::string code;
  std::string message;

  static void fields(auto& f, auto& m) {
    f("code", m.code, a_word);
    f("message", m.message, a_sentence);
  }
};

// A refusal. Nothing has changed.
struct Error : Coded {
  static constexpr std::string_view type = "error";
  std::optional<std::string> request{};  // The type of the message that is refused, if it has one.

  static void fields(auto& f, auto& m) {
    Coded::fields(f, m);
    f.optional("request", m.request, a_word);
  }
};

// News about the server itself.
struct Notice : Coded {
  static constexpr std::string_view type = "notice";
};

}  // namespace parlor::reply

namespace parlor {

using ServerMessage =
    std::variant<reply::State, reply::Welcome, reply::Joined, reply::Left, reply::Table,
                 reply::Clock, reply::Chat, reply::Tables, reply::Leaderboard, reply::History,
                 reply::Replay, reply::Frame, reply::Saved, reply::Saves, reply::Status,
                 reply::Hosting, reply::Challenge, reply::AddDevice, reply::Roster, reply::Renamed,
                 reply::Narration, reply::Games, reply::Pong, reply::Error, reply::Notice,
                 reply::People, reply::LobbyChat, reply::Invited, reply::Entrance, reply::Ratings,
                 reply::Rated, reply::Player, reply::Tonight, reply::Tournament, reply::Tournaments,
                 reply::TournamentGames, reply::StandingsCsv, reply::Waiting>;

}  // namespace parlor
