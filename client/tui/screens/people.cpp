// The host's say over who is on the server.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/approval.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

class PeopleScreen final : public Screen {
 public:
  PeopleScreen(App& app, VisitPtr visit)
      : Screen(app), visit_(std::move(visit)), feed_(visit_), approval_(app, feed_) {}

  void update() override {
    if (visit_->visitor().lost()) return close();
    const std::string before = chosen() == nullptr ? "" : chosen()->name;
    const int first = std::min(list_.selected(), feed_.roster().total) - max_page / 2;
    constexpr int step = max_page / 4;
    feed_.update(app().now(), {std::max(0, first / step * step), max_page}, true);
    list_.resize(feed_.roster().total + static_cast<int>(feed_.roster().banned.size()));
    follow(before);
    approval_.update(app().is_top(*this));
    if (const auto refusal = feed_.take_refusal()) tell(app(), "That did not work", *refusal);
  }

  WakeTime wake_time() const override { return earlier(feed_.wake_time(), approval_.wake_time()); }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "People on " + visit_->server_name(),
               std::to_string(feed_.roster().total) + " connected");
    draw_link_trouble(canvas, *visit_);
    Rect page = approval_.draw(canvas, page_of(canvas));
    Pen(canvas, page.below(page.height - 2).inset(1, 0)).paragraph(feed_.done(), style::good);
    page.height -= 2;
    const Columns columns{{"Name"}, {"Address", 18}, {"Device", 6}, {"Table", 5}, {"", 10}};
    list_.draw(canvas, page, columns, std::bind_front(&PeopleScreen::cells, this), "");

    const reply::RosterRow* one = chosen();
    const bool banned = one != nullptr && is_banned(list_.selected());
    const bool guest = one != nullptr && !one->owner;
    draw_hints(canvas, {{"M", guest && one->muted ? "unmute" : "mute", guest && !banned},
                        {"K", "kick", guest && !banned},
                        {"B", banned ? "unban" : "ban", guest},
                        {"R", "rename", one != nullptr},
                        {"X", "release", one != nullptr && !one->device.empty()},
                        {"N", "by name"},
                        {"P", "password"},
                        {"Q", "back"}});
  }

  void press(Key pressed) override {
    if (list_.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (!visit_->visitor().connected || approval_.press(pressed)) return;
    const Key letter = folded(pressed);
    if (letter == U'n') return ask_for_name();
    if (letter == U'p') return ask_for_password();
    const reply::RosterRow* one = chosen();
    if (one == nullptr) return;
    if (letter == U'r') return ask_to_rename(one->name);
    if (letter == U'x' && !one->device.empty()) return ask_to_release(one->name);
    if (is_banned(list_.selected())) {
      if (letter == U'b') feed_.command(AdminAction::unban, one->name);
    } else if (!one->owner) {
      if (letter == U'm')
        feed_.command(one->muted ? AdminAction::unmute : AdminAction::mute, one->name);
      if (letter == U'k') ask_to_kick(one->name);
      if (letter == U'b') ask_to_ban(one->name);
    }
  }

 private:
  // Those who are banned come after those who are here.
  bool is_banned(int index) const { return index >= feed_.roster().total; }
  const reply::RosterRow* chosen() const { return row_at(list_.selected()); }

  const reply::RosterRow* row_at(int index) const {
    const reply::Roster& roster = feed_.roster();
    const auto& rows = is_banned(index) ? roster.banned : roster.rows;
    index -= is_banned(index) ? roster.total : roster.offset;
    return index >= 0 && index < std::ssize(rows) ? &rows[index] : nullptr;
  }

  Row cells(int index) const {
    const reply::RosterRow* one = row_at(index);
    if (one == nullptr) return {"…"};
    const std::string role = one->owner ? "host " : one->bot ? "bot " : "";
    return {one->name, one->address, one->device.empty() ? "no key" : one->device, one->table,
            is_banned(index) ? "banned" : role + (one->muted ? "muted" : "")};
  }

  // The selection stays on its person as others come and go.
  void follow(const std::string& name) {
    if (chosen() != nullptr && chosen()->name == name) return;
    for (int index = 0; index < list_.count(); ++index) {
      if (row_at(index) != nullptr && row_at(index)->name == name) return list_.select(index);
    }
  }

  std::function<void()> to(AdminAction action, const std::string& name) {
    return [this, action, name] { feed_.command(action, name); };
  }

  void confirm(const std::string& verb, AdminAction action, const std::string& name,
               std::string text) {
    ask(app(), Dialog{verb + " " + name + "?",
                      std::move(text),
                      {{"Cancel"}, final_button(verb, to(action, name))},
                      colour::red});
  }

  void ask_to_kick(const std::string& name) {
    confirm("Kick", AdminAction::kick, name,
            "They are disconnected and lose any seat, but may come back.");
  }

  void ask_to_ban(const std::string& name) {
    confirm("Ban", AdminAction::ban, name,
            "They lose any seat, and their devices are kept out under every name until you unban "
            "them. If they have no key, so is everybody with no key at their address.");
  }

  void ask_to_release(const std::string& name) {
    confirm("Release", AdminAction::release, name,
            "The name goes to the next device that uses it, with its results and any seat.");
  }

  void ask_to_rename(const std::string& name) {
    ask(app(), Prompt{"Rename " + name, "Their results and devices go with the new name.",
                      TextField(name, max_name_length), [this, name](const std::string& other) {
                        feed_.command(AdminAction::rename, name, checked_name(other));
                      }});
  }

  void ask_for_name() {
    ask(app(), Prompt{"By name", "Type a name or an address. They need not be connected.",
                      TextField("", 64), [this](const std::string& text) {
                        if (trimmed(text).empty()) throw std::runtime_error("Type a name.");
                        ask_what_to_do(std::string(trimmed(text)));
                      }});
  }

  void ask_what_to_do(const std::string& name) {
    ask(app(), Dialog{name,
                      "What do you want to do?",
                      {{"Rename", U'r', [this, name] { ask_to_rename(name); }},
                       {"Release", U'x', [this, name] { ask_to_release(name); }},
                       {"Ban", U'b', [this, name] { ask_to_ban(name); }},
                       {"Unban", 0, to(AdminAction::unban, name)},
                       {"Mute", U'm', to(AdminAction::mute, name)},
                       {"Unmute", 0, to(AdminAction::unmute, name)}}});
  }

  void ask_for_password() {
    ask(app(), Prompt{"Change the password",
                      "Those who are here may stay. An empty one lets anybody on the LAN in.",
                      TextField::secret(),
                      [this](const std::string& password) { visit_->change_password(password); },
                      {},
                      "change it"});
  }

  VisitPtr visit_;
  RosterFeed feed_;
  Approval approval_;
  List list_;
};

}  // namespace

void open_people(App& app, VisitPtr visit) {
  app.open(std::make_unique<PeopleScreen>(app, std::move(visit)));
}

}  // namespace parlor::tui
