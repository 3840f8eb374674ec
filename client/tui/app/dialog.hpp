// Boxes that float over a screen until they are answered.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/widgets/text_field.hpp"

namespace parlor::tui {

// The only key that does what cannot be taken back. Nobody types a chord by the way, or steers
// with one.
inline constexpr Key confirm_key = 0x19;
inline constexpr const char* confirm_key_name = "Ctrl-Y";

struct Button {
  std::string label;
  Key shortcut = 0;
  std::function<void()> action{};
  bool is_final = false;
};

// For what cannot be taken back. Neither Enter nor a letter presses it, only confirm_key.
inline Button final_button(std::string label, std::function<void()> action) {
  return {std::move(label), 0, std::move(action), true};
}

struct Dialog {
  std::string title;
  std::string text;
  std::vector<Button> buttons;  // Enter takes the focus. Esc closes the dialog and takes none.
  Colour colour = colour::accent;
  std::function<void()> on_cancel{};
  // Set for a dialog that nobody asked for. It takes no key until there has been time to see it,
  // nor one for which this is true until the keyboard has been still for as long.
  std::function<bool(Key)> is_left_over{};
  // Gets each key first. If it takes one, the dialog was opened by a slip, and closes.
  std::function<bool(Key)> play_on{};
  std::size_t focus = 0;  // The button that starts with it.
  // Keeps it up to date, and returns whether it still has a point.
  std::function<bool(Dialog&)> refresh{};
  int text_width = 54;  // Unless the text is long.
};

struct Prompt {
  std::string title;
  std::string text;
  TextField field;
  // If it throws, the prompt shows why and asks again.
  std::function<void(const std::string&)> on_answer;
  std::function<void()> on_cancel{};
  std::string final_action{};  // If the answer cannot be taken back, what confirm_key does.
};

void ask(App& app, Dialog dialog);
void ask(App& app, Prompt prompt);
void tell(App& app, std::string title, std::string text);

}  // namespace parlor::tui
