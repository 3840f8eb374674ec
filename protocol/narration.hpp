// All that a client with no rules of its own needs in order to show a game and play it.
#pragma once

#include "protocol/client_messages.hpp"
#include "protocol/state.hpp"

namespace parlor {

enum class Tone : std::uint8_t { plain, quiet, good, warning, danger };

template <>
inline constexpr std::array<std::string_view, 5> json::words<Tone>{"plain", "quiet", "good",
                                                                   "warning", "danger"};
template <>
inline constexpr std::array<std::string_view, 4> json::words<Verb>{"move", "roll", "undo", "quit"};

struct Caption {
  std::string text{};
  Tone tone = Tone::plain;

  static void fields(auto& f, auto& m) {
    f("text", m.text);
    f("tone", m.tone);
  }
};

// One event. Its text is empty if it is not worth a word.
struct Beat : Caption {
  int ms = 0;  // At pace 1.

  static void fields(auto& f, auto& m) {
    Caption::fields(f, m);
    f("ms", m.ms, a_wait_ms);
  }
};

// Something that a seat may do. The text says what comes of it, as in "Lands on 4: a ladder up to
// 25".
struct Choice : Caption {
  Seat seat = 0;
  Verb verb = Verb::move;
  std::string label{};
  std::optional<tankwar::Action> action{};  // Tank War: the move,
  std::optional<tankwar::Pose> pose{};      // and where it leads.
  std::optional<int> tile{};                // Chutes & Ladders: where the walk ends.

  static void fields(auto& f, auto& m) {
    Caption::fields(f, m);
    f("seat", m.seat, json::a_seat);
    f("verb", m.verb);
    f("label", m.label);
    f.optional("action", m.action);
    f.optional("pose", m.pose);
    f.optional("tile", m.tile, json::a_tile_or_off);
  }
};

struct Ending : Caption {
  std::string title{};

  static void fields(auto& f, auto& m) {
    f("title", m.title);
    Caption::fields(f, m);
  }
};

}  // namespace parlor

namespace parlor::reply {

// Comes just before each `state` or `frame`, to a client whose hello said `narrated`.
struct Narration {
  static constexpr std::string_view type = "narration";
  int seq = 0;
  std::vector<Beat> beats{};      // One for each of the state's events.
  std::vector<Choice> choices{};  // Of every seat that is waiting, the usual one first.
  std::vector<Caption> notes{};   // About the position, as in "Guns fire in 2 turns".
  std::string summary{};          // The position in words, for somebody who cannot see it.
  std::vector<tankwar::Cell> bullet_paths{};  // Tank War: what bullets fly through next turn,
  bool closing = false;                       // and whether the outer ring is about to go.
  std::optional<Ending> ending{};

  static void fields(auto& f, auto& m) {
    f("seq", m.seq, json::a_count);
    f("beats", m.beats);
    f("choices", m.choices);
    f("notes", m.notes);
    f("summary", m.summary);
    f("bullet_paths", m.bullet_paths);
    f("closing", m.closing);
    f("ending", m.ending);
  }
};

// One question of the form for a new table.
struct OptionField {
  struct Value {
    std::string label;
    std::string options;  // A JSON object, to be merged into those of `create`.

    static void fields(auto& f, auto& m) {
      f("label", m.label);
      f("options", m.options);
    }
  };
  std::string label;
  std::vector<Value> values;
  int usual = 0;  // An index.

  static void fields(auto& f, auto& m) {
    f("label", m.label);
    f("values", m.values);
    f("usual", m.usual, json::a_count);
  }
};

struct GameRow {
  json::Word<AnyGame> game;
  std::string title;
  std::string blurb;
  std::string rules;  // Paragraphs, with a blank line between.
  Range players;
  bool can_save = false;
  std::vector<OptionField> options{};  // Any choice of one value from each is allowed.

  static void fields(auto& f, auto& m) {
    f("game", m.game, a_word);
    f("title", m.title);
    f("blurb", m.blurb);
    f("rules", m.rules);
    f("players", m.players);
    f("can_save", m.can_save);
    f("options", m.options);
  }
};

struct Games {
  static constexpr std::string_view type = "games";
  std::vector<GameRow> rows;

  static void fields(auto& f, auto& m) { f("rows", m.rows); }
};

}  // namespace parlor::reply
