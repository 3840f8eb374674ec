#include "client/tui/app/dialog.hpp"

#include "client/tui/widgets/chrome.hpp"

namespace parlor::tui {
namespace {

int widest_word(std::string_view text) {
  int widest = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" \n"));
    widest = std::max(widest, width_of(word));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  return widest;
}

// Draws the box and its text, and returns the `rows` that it left free at the bottom.
Rect draw_box(Canvas& canvas, const Dialog& dialog, int least_width, int rows) {
  constexpr int margin = 3;
  constexpr int widest = smallest_screen.width - 2 * margin - 2;
  const bool long_text = dialog.text.size() > 300;
  int width = std::min(widest, std::max(least_width, width_of(dialog.title) + 2));
  // A path that is broken across lines cannot be copied.
  const int usual = std::max({width, dialog.text_width, widest_word(dialog.text)});
  const auto lines = wrap(dialog.text, long_text ? widest : std::min(widest, usual));
  for (const auto& line : lines) width = std::max(width, width_of(line));

  const Rect box =
      body_of(canvas).centred({width + 2 * margin, static_cast<int>(lines.size()) + rows + 4});
  canvas.clear(box.inset(-1, 0));
  canvas.outline(box, style::strong(dialog.colour));
  canvas.write(box.inset(1, 0), " " + dialog.title + " ", style::badge(dialog.colour),
               Align::centre);
  const Rect inside{box.x + margin, box.y + 2, width, box.height - rows - 4};
  Pen pen(canvas, inside);
  for (const auto& line : lines) pen.line(line);
  return {inside.x, inside.bottom() + 1, width, rows};
}

std::string how_to(const std::string& final_action) {
  return std::string(confirm_key_name) + ": " + final_action;
}

class DialogScreen final : public Screen {
 public:
  DialogScreen(App& app, Dialog dialog)
      : Screen(app), dialog_(std::move(dialog)), opened_at_(app.now()), pressed_at_(app.now()) {}

  bool floats() const override { return true; }

  void update() override {
    if (dialog_.refresh && !dialog_.refresh(dialog_) && app().is_top(*this)) close();
  }

  WakeTime wake_time() const override {
    if (waits_for_quiet()) return pressed_at_ + time_to_see;
    return too_new() ? WakeTime(opened_at_ + time_to_see) : std::nullopt;
  }

  void draw(Canvas& canvas) const override {
    draw_hints(canvas, too_new() ? Hints{} : hints());
    if (waits_for_quiet())
      draw_hints(canvas, {{"Let go", "of the keys for a second, then choose"}});
    int width = -1;
    for (const Button& button : dialog_.buttons) width += width_of(label_of(button)) + 5;
    const bool stacked = width > smallest_screen.width - 8;
    const int rows = stacked ? static_cast<int>(dialog_.buttons.size()) : 1;
    const Rect room = draw_box(canvas, dialog_, width, rows);
    Pen pen(canvas, room.centred({width + 1, rows}));
    for (const Button& button : dialog_.buttons) {
      const Style look = too_new()               ? style::muted
                         : &button == &focused() ? style::badge(dialog_.colour)
                                                 : style::plain;
      pen.write("[ " + label_of(button) + " ]", look);
      stacked ? pen.next_line() : pen.write(" ");
    }
  }

  void press(Key pressed) override {
    if (!hears(pressed)) return;
    if (dialog_.play_on && dialog_.play_on(pressed)) return close();
    const std::size_t count = dialog_.buttons.size();
    if (pressed == key::right || pressed == key::down || pressed == key::tab) {
      dialog_.focus = (dialog_.focus + 1) % count;
    } else if (pressed == key::left || pressed == key::up || pressed == key::back_tab) {
      dialog_.focus = (dialog_.focus + count - 1) % count;
    } else if (pressed == confirm_key) {
      if (const Button* button = to_confirm()) choose(*button);
    } else if (pressed == key::enter) {
      if (!focused().is_final) choose(focused());
    } else if (const auto button =
                   std::ranges::find(dialog_.buttons, folded(pressed), &Button::shortcut);
               pressed != 0 && button != dialog_.buttons.end()) {
      choose(*button);
    } else if (means_back(pressed)) {
      choose({"", 0, dialog_.on_cancel});
    }
  }

 private:
  // Longer than a held key takes to start repeating.
  static constexpr Millis time_to_see{1000};

  const Button& focused() const { return dialog_.buttons[dialog_.focus]; }
  bool too_new() const { return dialog_.is_left_over && app().now() < opened_at_ + time_to_see; }
  // Without a word about it, a dialog that ignores keys would look frozen.
  bool waits_for_quiet() const { return ignored_ && app().now() < pressed_at_ + time_to_see; }

  bool hears(Key pressed) {
    if (!dialog_.is_left_over) return true;
    const bool in_a_run = app().now() < std::exchange(pressed_at_, app().now()) + time_to_see;
    ignored_ = too_new() || (in_a_run && dialog_.is_left_over(pressed));
    if (ignored_) return false;
    if (!in_a_run) dialog_.is_left_over = nullptr;
    return true;
  }

  // The final button that has the focus, or else the only one.
  const Button* to_confirm() const {
    if (focused().is_final) return &focused();
    if (std::ranges::count(dialog_.buttons, true, &Button::is_final) != 1) return nullptr;
    return &*std::ranges::find(dialog_.buttons, true, &Button::is_final);
  }

  std::string label_of(const Button& button) const {
    return &button == to_confirm() ? how_to(button.label) : button.label;
  }

  Hints hints() const {
    Hints all;
    const auto finals = std::ranges::count(dialog_.buttons, true, &Button::is_final);
    if (finals > 1) all.push_back({"Tab", "pick"});
    if (const Button* button = to_confirm()) {
      all.push_back({confirm_key_name, button->label});
    } else if (finals > 0) {
      all.push_back({confirm_key_name, "confirm", false});
    }
    if (!focused().is_final) all.push_back({"Enter", finals > 0 ? focused().label : "choose"});
    for (const Button& button : dialog_.buttons) {
      if (button.shortcut != 0 && (finals == 0 || &button != &focused()))
        all.push_back({capitalised(utf8(button.shortcut)), button.label});
    }
    all.push_back({"Esc", "close"});
    return all;
  }

  void choose(const Button& button) {
    close();
    if (button.action) button.action();
  }

  Dialog dialog_;
  Time opened_at_;
  Time pressed_at_;
  bool ignored_ = false;  // The last key.
};

class PromptScreen final : public Screen {
 public:
  PromptScreen(App& app, Prompt prompt) : Screen(app), prompt_(std::move(prompt)) {}

  bool floats() const override { return true; }

  void draw(Canvas& canvas) const override {
    constexpr int width = 54;
    const int complaint_rows =
        complaint_.empty() ? 0 : static_cast<int>(wrap(complaint_, width).size());
    const Rect room =
        draw_box(canvas, {prompt_.title, prompt_.text, {}}, width, 2 + std::min(complaint_rows, 6));
    canvas.put(room.corner(), U'»', style::accent);
    prompt_.field.draw(canvas, room.row(0).beyond(2), true);
    Pen(canvas, room.below(2)).paragraph(complaint_, style::danger);
    draw_hints(canvas,
               {is_final() ? Hint{confirm_key_name, prompt_.final_action} : Hint{"Enter", "OK"},
                {"Esc", "cancel"}});
  }

  void paste(std::string_view text) override { prompt_.field.paste(first_line(text)); }
  bool takes_text() const override { return true; }

  void press(Key pressed) override {
    if (pressed == (is_final() ? confirm_key : key::enter)) return answer();
    if (pressed == key::enter)
      return void(complaint_ = how_to(prompt_.final_action) + ". Esc: cancel.");
    if (pressed != key::escape) return void(prompt_.field.press(pressed));
    close();
    if (prompt_.on_cancel) prompt_.on_cancel();
  }

 private:
  bool is_final() const { return !prompt_.final_action.empty(); }

  void answer() {
    try {
      prompt_.on_answer(prompt_.field.text());
      close();
    } catch (const std::runtime_error& error) {
      complaint_ = error.what();
      prompt_.field.select();
    }
  }

  Prompt prompt_;
  std::string complaint_;
};

}  // namespace

void ask(App& app, Dialog dialog) {
  app.open(std::make_unique<DialogScreen>(app, std::move(dialog)));
}

void ask(App& app, Prompt prompt) {
  app.open(std::make_unique<PromptScreen>(app, std::move(prompt)));
}

void tell(App& app, std::string title, std::string text) {
  ask(app, Dialog{std::move(title), std::move(text), {{"OK"}}});
}

}  // namespace parlor::tui
