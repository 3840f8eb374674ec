// Boxes that float over a screen until they are answered.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/widgets/text_field.hpp"

namespace parlor::tui {

struct Button {
  std::string label;
  Key shortcut = 0;
  std::function<void()> action{};
};

struct Dialog {
  std::string title;
  std::string text;
  std::vector<Button> buttons;  // Enter takes the first. Esc closes the dialog and takes none.
  Colour colour = colour::accent;
  std::function<void()> on_cancel{};
  Time deaf_until{};  // An Enter before this was meant for the screen beneath.
};

struct Prompt {
  std::string title;
  std::string text;
  TextField field;
  // If it throws, the prompt shows why and asks again.
  std::function<void(const std::string&)> on_answer;
  std::function<void()> on_cancel{};
};

void ask(App& app, Dialog dialog);
void ask(App& app, Prompt prompt);
void tell(App& app, std::string title, std::string text);

}  // namespace parlor::tui
