// Turns the bytes that a terminal sends into keys and pastes. It does not ask terminfo, which
// lists only some of what a terminal can send. Whatever it does not know, it drops whole.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "client/tui/app/time.hpp"
#include "client/tui/widgets/key.hpp"

namespace parlor::tui {

struct Paste {
  std::string text;

  bool operator==(const Paste&) const = default;
};

// Keys that arrived together, or a paste.
using Input = std::variant<std::u32string, Paste>;

class InputDecoder {
 public:
  // An ESC that nothing follows for this long is the Esc key.
  static constexpr Millis escape_wait{120};
  // The rest of a sequence or of a paste is awaited for this long.
  static constexpr Millis longest_stall{3000};
  static constexpr std::size_t longest_paste = 16384;

  // Takes all that has arrived. Call it with no bytes if none have come by the wake time.
  std::vector<Input> feed(std::string_view bytes, Time now);
  WakeTime wake_time() const;

 private:
  enum class State : std::uint8_t {
    ground,
    character,      // Within the UTF-8 of one.
    escape,         // After ESC.
    second_escape,  // Esc twice, or how rxvt starts Alt with an arrow.
    csi,            // After ESC [.
    ss3,            // After ESC O.
    skipping,       // A known number of bytes.
    string,         // OSC, DCS, APC, PM or SOS.
    string_escape,
    paste,
  };

  // Each says whether it used the byte. If not, it has changed the state.
  bool take(char byte);
  bool take_first(char byte);
  bool take_character(char byte);
  bool take_escaped(char byte);
  bool take_sequence(char byte);
  bool take_pasted(char byte);

  void enter(State state);
  void skip(int count);
  void end_sequence(char last);
  void end_paste();
  void give_up();
  void emit(Key pressed);

  State state_ = State::ground;
  Time now_;
  Time since_;        // When the state was entered, or a sequence or paste last grew.
  std::string held_;  // The bytes of the character, the sequence's parameters, or the paste.
  int missing_ = 0;   // Bytes of the character, or to skip.
  std::size_t paste_end_seen_ = 0;
  Time tail_until_;  // Till then, the ESC that was taken for Esc may yet prove to start a sequence.
  bool late_ = false;  // This sequence is such a tail.
  std::vector<Input> decoded_;
};

}  // namespace parlor::tui
