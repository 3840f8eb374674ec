#include "client/tui/widgets/form.hpp"

namespace parlor::tui {

int Field::number(Range range, const std::string& complaint) const {
  const auto numbers = numbers_in(input->text());
  if (!numbers || numbers->size() != 1 || !range.contains(numbers->front())) {
    throw FieldError(*this, complaint);
  }
  return numbers->front();
}

void Form::focus(int index) {
  focus_ = index;
  if (fields[focus_].input) fields[focus_].input->select();
}

void Form::move_focus(int step) {
  const int count = static_cast<int>(fields.size());
  do {
    focus((focus_ + step + count) % count);
  } while (!fields[focus_].shown);
}

void Form::press(Key pressed) {
  complaint_.clear();
  if (pressed == key::down || pressed == key::tab) return move_focus(1);
  if (pressed == key::up || pressed == key::back_tab) return move_focus(-1);

  Field& field = fields[focus_];
  const int count = static_cast<int>(field.choices.size());
  if (count > 0 && (pressed == key::left || pressed == key::right)) {
    field.chosen = (field.chosen + (pressed == key::left ? count - 1 : 1)) % count;
  } else if (takes_text()) {
    field.input->press(pressed);
  } else if (is_text(pressed)) {
    const auto match = std::ranges::find_if(field.choices, [&](const std::string& choice) {
      return choice.starts_with(utf8(pressed));
    });
    if (match != field.choices.end())
      field.chosen = static_cast<int>(match - field.choices.begin());
  }
}

void Form::paste(std::string_view text) {
  if (!takes_text()) return;
  complaint_.clear();
  fields[focus_].input->paste(first_line(text));
}

void Form::reject(const FieldError& error) {
  focus(static_cast<int>(error.field - fields.data()));
  complaint_ = error.what();
}

void Form::draw_field(Canvas& canvas, Rect row, const Field& field) const {
  constexpr int label_width = 20;
  constexpr int choice_width = 23;
  const bool focused = &field == &fields[focus_];
  canvas.write(row, (focused ? "» " : "  ") + field.label, focused ? style::accent : style::plain);
  row = row.beyond(label_width);
  if (!field.choices.empty()) {
    const Style arrows = focused ? style::accent : style::muted;
    Pen(canvas, row)
        .write("◄ ", arrows)
        .write(field.choices[field.chosen], style::bold)
        .write(" ►", arrows);
    row = row.beyond(choice_width);
  }
  if (field.input && field.input_shown) {
    row.width = std::min(row.width, 26);
    canvas.put(row.corner(), U'[', style::muted);
    canvas.put({row.right() - 1, row.y}, U']', style::muted);
    field.input->draw(canvas, row.inset(2, 0), focused, style::bold);
  }
}

void Form::draw(Canvas& canvas, std::string_view introduction, const std::string& submit) const {
  draw_hints(canvas, hints(submit));
  constexpr int rows_of_words = 7;
  int rows = rows_of_words;
  for (const Field& field : fields) {
    if (field.shown) rows += field.starts_group ? 2 : 1;
  }
  const Rect page = body_of(canvas).centred({74, std::max(20, rows)});
  Pen(canvas, page.beyond(2)).paragraph(introduction, style::muted);
  Pen pen(canvas, page.below(3));
  for (const Field& field : fields) {
    if (!field.shown) continue;
    if (field.starts_group) pen.next_line();
    draw_field(canvas, pen.room(), field);
    pen.next_line();
  }
  Pen note(canvas, pen.rest().below(1).beyond(2));
  complaint_.empty() ? note.paragraph(fields[focus_].help, style::muted)
                     : note.paragraph(complaint_, style::danger);
}

Hints Form::hints(const std::string& submit) const {
  const Field& field = fields[focus_];
  Hints all{{"Enter", submit}, {"↑↓", "field"}};
  if (!field.choices.empty()) all.push_back({"←→", "change"});
  if (takes_text()) all.push_back({"Type", "to edit"});
  all.push_back({"Esc", "back"});
  return all;
}

}  // namespace parlor::tui
