// Asks for what the players type, and asks again until it makes sense.
#pragma once

#include <functional>

#include "games/tankwar/rules.hpp"

namespace parlor::tankwar::cli {

// Reads whitespace-separated words from standard input. Throws if they run out.
class Prompter {
 public:
  // Called now and then while nothing is typed. Returning true withdraws the question.
  using TooLate = std::function<bool()>;

  std::vector<Pose> ask_starts();
  std::optional<Action> ask_move(Seat seat, const TooLate& too_late);

 private:
  template <class Value>
  std::optional<Value> ask(const std::string& what, std::string_view hint,
                           std::optional<Value> (*parse)(std::string_view),
                           const TooLate& too_late = {});
  Cell ask_cell(Seat seat);
  std::optional<std::string> next_word(const std::string& what, const TooLate& too_late);
  std::optional<std::string> take_word();
  void read_more();

  std::string unread_;
  bool ended_ = false;
  bool typed_ = false;  // The terminal has echoed the latest word, and the Enter after it.
};

}  // namespace parlor::tankwar::cli
