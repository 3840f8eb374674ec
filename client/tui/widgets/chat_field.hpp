// The line of chat that is being typed, if one is.
#pragma once

#include "client/tui/widgets/text_field.hpp"

namespace parlor::tui {

class ChatField {
 public:
  bool is_open() const { return field_.has_value(); }
  void open();
  // While it is open. Enter and Esc close it, and Enter gives what there is to say.
  // Throws a Refusal if that is not fit to be chat.
  std::optional<std::string> press(Key pressed);
  void paste(std::string_view text);
  // Over the hints.
  void draw(Canvas& canvas) const;

 private:
  std::optional<TextField> field_;
};

}  // namespace parlor::tui
