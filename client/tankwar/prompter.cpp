#include "client/tankwar/prompter.hpp"

#include <charconv>
#include <cstdio>
#include <format>
#include <print>

#include <poll.h>

#include "client/script/interrupt.hpp"
#include "client/tankwar/drawing.hpp"
#include "platform/files.hpp"
#include "protocol/text.hpp"

namespace parlor::tankwar::cli {
namespace {

constexpr std::string_view whitespace = " \t\n\r\v\f";
// The second is the no-break space of text copied from a page.
constexpr std::array<std::string_view, 2> other_whitespace{platform::byte_order_mark, "\xC2\xA0"};
constexpr std::size_t longest_word = 32;

std::optional<int> parse_number(std::string_view word, Range range) {
  if (word.starts_with('+')) word.remove_prefix(1);
  int number = 0;
  const std::string digits(word);
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end || !range.contains(number)) return std::nullopt;
  return number;
}

std::optional<int> parse_coordinate(std::string_view word) {
  return parse_number(word, starting_map);
}

// By its word or by its number.
template <class Enum>
std::optional<Enum> parse_choice(std::string_view word) {
  constexpr int last = static_cast<int>(json::words<Enum>.size()) - 1;
  if (const auto number = parse_number(word, {0, last})) return static_cast<Enum>(*number);
  return json::from_word<Enum>(ascii_lower(word));
}

}  // namespace

template <class Value>
std::optional<Value> Prompter::ask(const std::string& what, std::string_view hint,
                                   std::optional<Value> (*parse)(std::string_view),
                                   const TooLate& too_late) {
  for (;;) {
    std::print("{} ({}): ", what, hint);
    const auto word = next_word(what, too_late);
    // A word that nobody typed just now is shown, so that the output reads the same either way.
    if (!word || !typed_) std::print("{}\n", printable(word.value_or("")));
    if (!word) return std::nullopt;
    if (const auto value = parse(*word)) return value;
    std::print("\"{}\" is not valid here. Try again.\n", printable(*word));
  }
}

Cell Prompter::ask_cell(Seat seat) {
  const auto coordinate = [&](char axis) {
    return *ask(std::format("Tank {}'s {}", letter_of(seat), axis), "0 to 19", parse_coordinate);
  };
  return {coordinate('x'), coordinate('y')};
}

std::vector<Pose> Prompter::ask_starts() {
  const Cell a = ask_cell(0);
  Cell b = ask_cell(1);
  for (; a == b; b = ask_cell(1)) std::print("Tank A is on that cell. Choose another.\n");
  const auto direction = [&](Seat seat) {
    return *ask(std::format("Tank {}'s direction", letter_of(seat)),
                "0 left, 1 up, 2 right, 3 down", parse_choice<Direction>);
  };
  return {{a.x, a.y, direction(0)}, {b.x, b.y, direction(1)}};
}

std::optional<Action> Prompter::ask_move(Seat seat, const TooLate& too_late) {
  return ask(std::format("Tank {}'s move", letter_of(seat)), "0 forward, 1 left, 2 right",
             parse_choice<Action>, too_late);
}

std::optional<std::string> Prompter::next_word(const std::string& what, const TooLate& too_late) {
  typed_ = false;
  for (;;) {
    script::throw_if_interrupted();
    if (auto word = take_word()) return word;
    if (ended_) {
      std::print("\n");
      throw std::runtime_error("The input ended early, before " + what + ".");
    }
    std::fflush(stdout);
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 50) > 0) {
      read_more();
    } else if (too_late && too_late()) {
      return std::nullopt;
    }
  }
}

// Nothing until a whole word is there.
std::optional<std::string> Prompter::take_word() {
  unread_.erase(0, unread_.find_first_not_of(whitespace));
  const std::size_t end = unread_.find_first_of(whitespace);
  if (unread_.empty() || (end == std::string::npos && !ended_)) {
    // Endless input without a space must not fill the memory.
    if (unread_.size() > longest_word) unread_.resize(longest_word);
    return std::nullopt;
  }
  std::string word = unread_.substr(0, std::min(end, longest_word));
  unread_.erase(0, end);
  return word.size() < longest_word ? word : word + "...";
}

void Prompter::read_more() {
  std::array<char, 4096> block{};
  const auto size = ::read(STDIN_FILENO, block.data(), block.size());
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return;
  if (size < 0) platform::throw_errno("Cannot read the input");
  ended_ = size == 0;
  typed_ = ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0;
  unread_.append(block.data(), static_cast<std::size_t>(size));
  if (unread_.contains('\0')) {
    std::print("\n");
    throw std::runtime_error("The input is not plain text. If it is UTF-16, save it as UTF-8.");
  }
  for (const std::string_view space : other_whitespace) {
    for (auto at = unread_.find(space); at != std::string::npos; at = unread_.find(space, at)) {
      unread_.replace(at, space.size(), " ");
    }
  }
}

}  // namespace parlor::tankwar::cli
