// What a client may send.
#pragma once

#include "protocol/messages/owner.hpp"
#include "protocol/messages/people.hpp"
#include "protocol/messages/ratings.hpp"
#include "protocol/messages/tournaments.hpp"

namespace parlor {

template <class G>
using MoveOf = typename G::Move;

}  // namespace parlor

namespace parlor::request {

// Before a hello that has proofs.
struct Challenge : NoFields {
  static constexpr std::string_view type = "challenge";
};

struct Hello {
  static constexpr std::string_view type = "hello";
  int protocol = protocol_version;
  std::string name{};
  bool bot = false;
  std::optional<std::string> password{};
  std::optional<std::string> token{};
  bool is_private = false;  // For the server's owner: takes no name, and opens unlisted tables.
  bool narrated = false;    // Asks for a `narration` before each state.
  bool screen = false;      // Takes no name, and only looks on.
  // These answer a `challenge`.
  std::optional<std::string> key{};
  std::optional<std::string> signature{};
  std::optional<std::string> password_proof{};
  std::optional<std::string> code_proof{};  // Of the code from one of the name's other devices.

  static void fields(auto& f, auto& m) {
    f("protocol", m.protocol);
    f.optional("name", m.name);
    f.optional("bot", m.bot);
    f.optional("password", m.password, a_word);
    f.optional("token", m.token, a_word);
    f.optional("private", m.is_private);
    f.optional("narrated", m.narrated);
    f.optional("screen", m.screen);
    f.optional("key", m.key, a_word);
    f.optional("signature", m.signature, a_word);
    f.optional("password_proof", m.password_proof, a_word);
    f.optional("code_proof", m.code_proof, a_word);
  }
};

struct Create {
  static constexpr std::string_view type = "create";
  AnySetup setup;
  std::optional<Seat> seat{};
  bool watch = false;  // Host the table without playing.

  static void fields(auto& f, auto& m) {
    f.per_game(m.setup, [](auto& g, auto& setup) { g.optional("options", setup); });
    f.optional("seat", m.seat, json::a_seat);
    f.optional("watch", m.watch);
  }
};

struct Join {
  static constexpr std::string_view type = "join";
  std::string match;
  std::optional<Seat> seat{};

  static void fields(auto& f, auto& m) {
    f("match", m.match, a_word);
    f.optional("seat", m.seat, json::a_seat);
  }
};

struct Watch {
  static constexpr std::string_view type = "watch";
  std::string match;

  static void fields(auto& f, auto& m) { f("match", m.match, a_word); }
};

struct Start : NoFields {
  static constexpr std::string_view type = "start";
};
struct End : NoFields {
  static constexpr std::string_view type = "end";
};
struct Save : NoFields {
  static constexpr std::string_view type = "save";
};

struct Load {
  static constexpr std::string_view type = "load";
  std::string csv;

  static void fields(auto& f, auto& m) { f("csv", m.csv, json::sized({0, max_save_bytes})); }
};

// From a finished table, moves to a new one like it. The first to ask opens it and is its host.
struct Rematch : NoFields {
  static constexpr std::string_view type = "rematch";
};

struct AddBot {
  static constexpr std::string_view type = "add_bot";
  Level level = Level::normal;
  std::optional<Seat> seat{};

  static void fields(auto& f, auto& m) {
    f.optional("level", m.level);
    f.optional("seat", m.seat, json::a_seat);
  }
};

// Frees a seat before the start, taken or held. During play it makes a player who has stayed away
// quit.
struct Remove {
  static constexpr std::string_view type = "remove";
  Seat seat = 0;

  static void fields(auto& f, auto& m) { f("seat", m.seat, json::a_seat); }
};

struct Chat {
  static constexpr std::string_view type = "chat";
  std::string text;

  static void fields(auto& f, auto& m) { f("text", m.text); }
};

// These stop and start the clock, and nothing else.
struct Pause : NoFields {
  static constexpr std::string_view type = "pause";
};
struct Resume : NoFields {
  static constexpr std::string_view type = "resume";
};

// The four commands of a match.
struct Answer {
  std::optional<int> seq{};

  static void fields(auto& f, auto& m) { f.optional("seq", m.seq); }
};
struct Move : Answer {
  static constexpr std::string_view type = "move";
  PerGame<MoveOf> move{};

  static void fields(auto& f, auto& m) {
    f.any_game(m.move);
    Answer::fields(f, m);
  }
};
struct Roll : Answer {
  static constexpr std::string_view type = "roll";
};
struct Undo : Answer {
  static constexpr std::string_view type = "undo";
};
// Outside play, and for a spectator, it leaves the table.
struct Quit : Answer {
  static constexpr std::string_view type = "quit";
};

// Keeps a page of `tables` coming as it changes, until a count of 0 or until the client sits down.
struct Browse : Page {
  static constexpr std::string_view type = "browse";
};

struct Leaderboard : Page {
  static constexpr std::string_view type = "leaderboard";
  AnyGame game;

  static void fields(auto& f, auto& m) {
    f("game", m.game);
    Page::fields(f, m);
  }
};

// Finished matches, newest first.
struct History : Page {
  static constexpr std::string_view type = "history";
};

// Answered by one `replay`, then the page's `frame`s. A frame's offset is its seq.
struct Replay : Page {
  static constexpr std::string_view type = "replay";
  std::int64_t id = 0;

  static void fields(auto& f, auto& m) {
    f("id", m.id);
    Page::fields(f, m);
  }
};

// The games saved here that this name saved or was playing, and that have not been played on.
struct Saves : NoFields {
  static constexpr std::string_view type = "saves";
};

struct Games : NoFields {
  static constexpr std::string_view type = "games";
};

// For a client that cannot tell otherwise whether its link is alive.
struct Ping : NoFields {
  static constexpr std::string_view type = "ping";
};

// Asks for a code that adds another device to this name.
struct AddDevice {
  static constexpr std::string_view type = "add_device";
  std::string share;

  static void fields(auto& f, auto& m) { f("share", m.share, a_word); }
};

}  // namespace parlor::request

namespace parlor {

using ClientMessage =
    std::variant<request::Move, request::Roll, request::Undo, request::Quit, request::Hello,
                 request::Create, request::Join, request::Watch, request::Start, request::End,
                 request::Save, request::Load, request::Rematch, request::AddBot, request::Remove,
                 request::Chat, request::Browse, request::Leaderboard, request::History,
                 request::Replay, request::Saves, request::Status, request::Host, request::Pause,
                 request::Resume, request::Challenge, request::AddDevice, request::Admin,
                 request::Games, request::Ping, request::People, request::LobbyChat,
                 request::Invite, request::Decline, request::PlayNow, request::Entrance,
                 request::Ratings, request::Player, request::Tonight, request::CreateTournament,
                 request::Organise, request::LeaveTournament, request::Tournaments,
                 request::TournamentGames, request::StandingsCsv>;

// The message that gives `command` in answer to the state `seq`.
template <class Move>
ClientMessage command_message(const Command<Move>& command, int seq) {
  switch (command.verb) {
    case Verb::move:
      return request::Move{{seq}, command.move};
    case Verb::roll:
      return request::Roll{{seq}};
    case Verb::undo:
      return request::Undo{{seq}};
    case Verb::quit:
      break;
  }
  return request::Quit{{seq}};
}

}  // namespace parlor
