// Labelled rows to fill in.
#pragma once

#include "client/tui/widgets/chrome.hpp"
#include "client/tui/widgets/text_field.hpp"

namespace parlor::tui {

// A choice that the left and right keys change, a line of text, or a choice and then a text.
struct Field {
  std::string label{};
  std::vector<std::string> choices{};
  int chosen = 0;
  std::optional<TextField> input{};
  std::string help{};
  bool shown = true;
  bool input_shown = true;
  bool starts_group = false;

  // Throws a FieldError with `complaint` unless the text is one whole number in `range`.
  int number(Range range, const std::string& complaint) const;
};

// What is wrong with the answer in a field.
struct FieldError : std::runtime_error {
  FieldError(const Field& at_fault, const std::string& complaint)
      : runtime_error(complaint), field(&at_fault) {}
  const Field* field;
};

class Form {
 public:
  std::vector<Field> fields;

  void focus(int index);
  void press(Key pressed);
  void paste(std::string_view text);
  bool takes_text() const { return fields[focus_].input && fields[focus_].input_shown; }
  // Shows the complaint and asks again.
  void reject(const FieldError& error);
  // Fills the screen below its title. `submit` says what Enter does.
  void draw(Canvas& canvas, std::string_view introduction, const std::string& submit) const;

 private:
  void move_focus(int step);
  Hints hints(const std::string& submit) const;
  void draw_field(Canvas& canvas, Rect row, const Field& field) const;

  int focus_ = 0;
  std::string complaint_;
};

}  // namespace parlor::tui
