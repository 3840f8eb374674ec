// The two questions of signing in: a server whose key has changed, and a name that is owned.
#include <format>

#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

void ask_about_changed_key(App& app, const VisitPtr& visit, const std::shared_ptr<void>& claim) {
  const auto& [before, now] = *visit->changed_key();
  const std::string text = std::format(
      "Before: {}, {} at {}\nNow:    {}, {} at {}\n\n"
      "It may be a new or reinstalled machine, or somebody posing as your host. Nothing has been "
      "proved to it. Trust it only if the host's lobby shows the new key.",
      sign_in::short_fingerprint(before.fingerprint), before.name, before.address.short_text(),
      sign_in::short_fingerprint(now.fingerprint), now.name, now.address.short_text());
  const auto leave = [visit, claim] {
    visit->hang_up(
        {false, std::string(code::untrusted), "You did not trust the server's new key."});
  };
  ask(app, Dialog{.title = "This server's key has changed",
                  .text = text,
                  .buttons = {{"Leave", 0, leave},
                              final_button("Trust the new key",
                                           [visit] { visit->trust_changed_key(); })},
                  .colour = colour::red,
                  .on_cancel = leave,
                  .is_left_over = [](Key pressed) { return pressed == key::enter; }});
}

class OwnedNameScreen final : public Screen {
 public:
  OwnedNameScreen(App& app, VisitPtr visit, std::size_t person, std::shared_ptr<void> claim)
      : Screen(app),
        visit_(std::move(visit)),
        person_(person),
        claim_(std::move(claim)),
        name_(visit_->people()[person].identity.name),
        tag_(sign_in::device_tag(app.profile().device_key().public_key())) {}

  void update() override {
    const auto& people = visit_->people();
    if (person_ >= people.size() || !people[person_].waits_for_name() ||
        people[person_].identity.name != name_)
      return close();
    if (auto complaint = visit_->take_code_complaint()) complaint_ = std::move(*complaint);
    if (!people[person_].stalled) return try_at_.reset();
    if (!try_at_) try_at_ = app().now() + Millis(1500);
    if (app().now() < *try_at_) return;
    try_at_.reset();
    visit_->try_again(person_);
  }

  WakeTime wake_time() const override { return try_at_; }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, name_ + " belongs to another device", "This device is " + tag_);
    Pen pen(canvas, page_of(canvas).inset(1, 0));
    pen.line("If that is you, do either of these.").next_line();
    pen.line("Ask the host to approve device " + tag_, style::bold);
    pen.paragraph("The host's lobby shows your request. Wait here to be let in.");
    pen.next_line().line("Or get a code from your other device", style::bold);
    pen.paragraph("Press D in this server's lobby there, and type the six digits here.");
    pen.next_line().write("Code » ", style::accent);
    code_.draw(canvas, pen.room(), true, style::bold);
    pen.next_line().line(complaint_, style::danger).next_line();
    pen.paragraph("If you are not that " + name_ + ", press Tab and choose another name.");
    draw_hints(
        canvas,
        {{"Enter", "send the code", !code_.empty()}, {"Tab", "another name"}, {"Esc", "cancel"}});
  }

  void paste(std::string_view text) override { code_.paste(first_line(text)); }
  bool takes_text() const override { return true; }

  void press(Key pressed) override {
    if (pressed == key::escape)
      return visit_->give_up(person_, name_ + " belongs to another device.");
    if (pressed == key::tab) return ask_for_another_name();
    if (pressed != key::enter) return void(code_.press(pressed));
    std::string digits = code_.text();
    std::erase(digits, ' ');
    code_.select();
    const bool fits =
        digits.size() == 6 && digits.find_first_not_of("0123456789") == std::string::npos;
    complaint_ = fits ? "" : "A code is six digits.";
    if (fits) visit_->try_again(person_, digits);
  }

 private:
  void ask_for_another_name() {
    ask(app(), Prompt{"Your name", "What name do you want on this server?",
                      TextField(name_, max_name_length), [this](const std::string& other) {
                        visit_->try_as(person_, checked_name(other));
                      }});
  }

  VisitPtr visit_;
  std::size_t person_;
  std::shared_ptr<void> claim_;
  std::string name_;
  std::string tag_;
  TextField code_{"", 16};
  std::string complaint_;
  WakeTime try_at_;
};

}  // namespace

void ask_about_sign_in(App& app, const VisitPtr& visit) {
  const auto& people = visit->people();
  const auto waiting = std::ranges::find_if(people, &Person::waits_for_name);
  if (!visit->changed_key() && waiting == people.end()) return;
  const auto claim = visit->claim_question();
  if (!claim) return;
  if (visit->changed_key()) return ask_about_changed_key(app, visit, claim);
  app.open(std::make_unique<OwnedNameScreen>(
      app, visit, static_cast<std::size_t>(waiting - people.begin()), claim));
}

}  // namespace parlor::tui
