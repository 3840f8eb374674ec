#include "client/tui/terminal/input_decoder.hpp"

#include <bit>
#include <utility>

#include <utf8proc.h>

namespace parlor::tui {
namespace {

constexpr char escape_byte = '\033';

bool starts_sequence(char byte) { return byte == '[' || byte == 'O'; }
bool is_one_of(char byte, std::string_view set) { return set.contains(byte); }
bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == std::string_view::npos;
}
// 0 for ASCII, 1 for a byte within a character, and else the length of the character it starts.
int leading_ones(char byte) { return std::countl_one(static_cast<unsigned char>(byte)); }

std::optional<Key> key_among(std::string_view bytes, std::u32string_view keys, char byte) {
  const auto found = bytes.find(byte);
  return found == std::string_view::npos ? std::nullopt : std::optional(keys[found]);
}

// Small letters are rxvt's, with Shift or Ctrl.
std::optional<Key> cursor_key(char last) {
  static const std::u32string keys{key::up,   key::down,  key::right, key::left, key::up,
                                   key::down, key::right, key::left,  key::home, key::end};
  return key_among("ABCDabcdHF", keys, last);
}

std::optional<Key> ss3_key(char last) {
  const auto keypad = key_among("pqrstuvwxyjklmnoX IM", U"0123456789*+,-./= \t\n", last);
  return keypad ? keypad : cursor_key(last);
}

std::optional<Key> csi_key(std::string_view parameters, char last) {
  if (!has_only(parameters, "0123456789;")) return std::nullopt;
  if (last == 'Z') return key::back_tab;
  if (!is_one_of(last, "~$^@")) return cursor_key(last);
  static const std::u32string keys{key::home,      key::erase, key::end, key::page_up,
                                   key::page_down, key::home,  key::end};
  const std::string_view number = parameters.substr(0, parameters.find(';'));
  return number.size() == 1 ? key_among("1345678", keys, number.front()) : std::nullopt;
}

}  // namespace

std::vector<Input> InputDecoder::feed(std::string_view bytes, Time now) {
  now_ = now;
  // Bytes that are here may have come in time, however late we are to read them.
  if (const WakeTime due = wake_time(); bytes.empty() && due && now >= *due) give_up();
  for (const char byte : bytes) {
    while (!take(byte)) {
    }
  }
  return std::exchange(decoded_, {});
}

WakeTime InputDecoder::wake_time() const {
  if (state_ == State::ground) return std::nullopt;
  const bool may_be_key = state_ == State::escape || state_ == State::second_escape;
  return since_ + (may_be_key ? escape_wait : longest_stall);
}

bool InputDecoder::take(char byte) {
  switch (state_) {
    case State::ground:
      return take_first(byte);
    case State::character:
      return take_character(byte);
    case State::escape:
      return take_escaped(byte);
    case State::second_escape:
      if (!starts_sequence(byte)) emit(key::escape);
      enter(State::escape);
      return false;
    case State::csi:
    case State::ss3:
      return take_sequence(byte);
    case State::skipping:
      if (byte == escape_byte || --missing_ == 0) enter(State::ground);
      return byte != escape_byte;
    case State::string:
      if (byte == '\a') enter(State::ground);
      if (byte == escape_byte) enter(State::string_escape);
      return true;
    case State::string_escape:
      enter(byte == '\\' ? State::ground : State::escape);
      return byte == '\\';
    case State::paste:
      return take_pasted(byte);
  }
  return true;
}

bool InputDecoder::take_first(char byte) {
  late_ = now_ < std::exchange(tail_until_, {}) && starts_sequence(byte);
  if (late_ || byte == escape_byte) {
    enter(State::escape);
    return !late_;
  }
  const int length = leading_ones(byte);
  if (length == 0 && byte != '\0') {
    emit(byte == '\r' ? key::enter : byte == '\b' ? key::backspace : static_cast<Key>(byte));
  } else if (length >= 2 && length <= 4) {
    enter(State::character);
    held_ = byte;
    missing_ = length - 1;
  }
  return true;
}

bool InputDecoder::take_character(char byte) {
  if (leading_ones(byte) != 1) {
    enter(State::ground);
    return false;
  }
  held_ += byte;
  if (--missing_ > 0) return true;
  constexpr utf8proc_int32_t last_control = 0x9F;
  utf8proc_int32_t point = -1;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(held_.data()), std::ssize(held_),
                   &point);
  if (point > last_control) emit(static_cast<Key>(point));
  enter(State::ground);
  return true;
}

bool InputDecoder::take_escaped(char byte) {
  if (byte == escape_byte) {
    enter(State::second_escape);
  } else if (starts_sequence(byte)) {
    enter(byte == '[' ? State::csi : State::ss3);
  } else {
    // Alt with a key is no key. If that is a character of several bytes, the rest are strays.
    enter(is_one_of(byte, "]P_^X") ? State::string : State::ground);
  }
  return true;
}

bool InputDecoder::take_sequence(char byte) {
  if (byte < ' ' || byte > '~') {
    enter(State::ground);
    return false;
  }
  constexpr std::string_view digits = "0123456789";
  constexpr std::size_t most_kept = 32;
  // rxvt ends a shifted key with a `$`, which in other sequences comes before the last byte.
  const bool last = state_ == State::ss3 ? !is_one_of(byte, digits) && byte != ';'
                                         : byte >= '@' || (byte == '$' && has_only(held_, digits));
  if (last) {
    end_sequence(byte);
  } else if (held_.size() < most_kept) {
    held_ += byte;
    since_ = now_;
  }
  return true;
}

void InputDecoder::end_sequence(char last) {
  if (state_ == State::csi) {
    if (held_ == "200" && last == '~') return enter(State::paste);
    if (held_.empty() && last == '[') return skip(1);  // F1 to F5 on the Linux console.
    if (held_.empty() && last == 'M') return skip(3);  // A mouse button, and where.
  }
  const auto pressed = state_ == State::csi ? csi_key(held_, last) : ss3_key(last);
  // Its ESC has acted as Esc, so the key would land on a screen that it was not meant for.
  if (pressed && !late_) emit(*pressed);
  enter(State::ground);
}

bool InputDecoder::take_pasted(char byte) {
  constexpr std::string_view end = "\033[201~";
  since_ = now_;
  if (byte == end[paste_end_seen_]) {
    if (++paste_end_seen_ == end.size()) end_paste();
    return true;
  }
  const std::size_t seen = std::exchange(paste_end_seen_, byte == escape_byte ? 1 : 0);
  if (held_.size() >= longest_paste) return true;
  held_ += end.substr(0, seen);
  if (byte != escape_byte) held_ += byte;
  return true;
}

void InputDecoder::end_paste() {
  decoded_.emplace_back(Paste{held_.substr(0, longest_paste)});
  paste_end_seen_ = 0;
  enter(State::ground);
}

void InputDecoder::give_up() {
  if (state_ == State::paste) return end_paste();
  if (state_ == State::second_escape) emit(key::escape);
  if (state_ == State::escape || state_ == State::second_escape) {
    emit(key::escape);
    tail_until_ = since_ + longest_stall;
  }
  enter(State::ground);
}

void InputDecoder::enter(State state) {
  state_ = state;
  since_ = now_;
  held_.clear();
}

void InputDecoder::skip(int count) {
  enter(State::skipping);
  missing_ = count;
}

void InputDecoder::emit(Key pressed) {
  if (decoded_.empty() || std::holds_alternative<Paste>(decoded_.back())) decoded_.emplace_back();
  std::get<std::u32string>(decoded_.back()) += pressed;
}

}  // namespace parlor::tui
