// Who is here, what they say in the lobby, and how they get each other to a table.
#pragma once

#include "protocol/messages/basics.hpp"

namespace parlor {

// `seeking` has asked to play now, and `competing` is between the games of a tournament.
enum class Doing : std::uint8_t { idle, seeking, waiting, playing, watching, competing };

template <>
inline constexpr std::array<std::string_view, 6> json::words<Doing>{
    "idle", "seeking", "waiting", "playing", "watching", "competing"};

}  // namespace parlor

namespace parlor::request {

// Keeps a page of `people` coming, and the lobby's chat, until a count of 0.
struct People : Page {
  static constexpr std::string_view type = "people";
};

struct LobbyChat {
  static constexpr std::string_view type = "lobby_chat";
  std::string text;

  static void fields(auto& f, auto& m) { f("text", m.text); }
};

// To the table at which the sender waits, or else to a new one for two, of `game`.
struct Invite {
  static constexpr std::string_view type = "invite";
  std::string name;
  AnyGame game{};

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f.optional("game", m.game);
  }
};

// An invitation is accepted by `join`.
struct Decline {
  static constexpr std::string_view type = "decline";
  std::string match;

  static void fields(auto& f, auto& m) { f("match", m.match, a_word); }
};

// Sits down with whoever else has asked for this game, or at a new table to wait for them.
struct PlayNow {
  static constexpr std::string_view type = "play_now";
  AnyGame game;

  static void fields(auto& f, auto& m) { f("game", m.game); }
};

struct Entrance : NoFields {
  static constexpr std::string_view type = "entrance";
};

}  // namespace parlor::request

namespace parlor::reply {

struct Person {
  std::string name;
  json::Word<Doing> doing = Doing::idle;
  std::string text{};   // The same in words, as in "playing Tank War".
  std::string match{};  // The code of their table, if they are at one.
  bool bot = false;
  bool can_invite = false;

  static void fields(auto& f, auto& m) {
    f("name", m.name, a_word);
    f("doing", m.doing, a_word);
    f("text", m.text, a_word);
    f("match", m.match, a_match_code);
    f("bot", m.bot);
    f("can_invite", m.can_invite);
  }
};

// In the order in which they came.
struct People : Rows<Person> {
  static constexpr std::string_view type = "people";
};

struct LobbyChat {
  static constexpr std::string_view type = "lobby_chat";
  struct Line {
    std::string from;
    std::string text;

    static void fields(auto& f, auto& m) {
      f("from", m.from, a_word);
      f("text", m.text, a_sentence);
    }
  };
  std::vector<Line> lines;
  bool earlier = false;  // What was said before the client listened. It replaces what it has.

  static void fields(auto& f, auto& m) {
    f("lines", m.lines, a_page);
    f("earlier", m.earlier);
  }
};

// Comes again, no longer `open`, once it cannot be accepted.
struct Invited {
  static constexpr std::string_view type = "invited";
  std::string match;
  std::string from;
  json::Word<AnyGame> game;
  bool open = true;

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_match_code);
    f("from", m.from, a_word);
    f("game", m.game, a_word);
    f("open", m.open);
  }
};

// What a guest types in a browser. Empty if other machines cannot come.
struct Entrance {
  static constexpr std::string_view type = "entrance";
  std::string address;

  static void fields(auto& f, auto& m) { f("address", m.address, a_sentence); }
};

}  // namespace parlor::reply
