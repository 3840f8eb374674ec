// The people on the server, over a waiting room, to invite to its free seats.
#include <set>

#include "client/tui/screens/lobby_people.hpp"
#include "client/tui/screens/waiting_room.hpp"

namespace parlor::tui {
namespace {

class GuestListScreen final : public Screen {
 public:
  GuestListScreen(App& app, VisitPtr visit, LocalPlayers& local_players)
      : Screen(app), visit_(std::move(visit)), local_players_(local_players) {}

  bool floats() const override { return true; }

  void update() override {
    if (!std::ranges::any_of(local_players_.mirror()->table().seats, is_free)) return close();
    follow_people(people_, *visit_);
    for (int index = 0; !has_chosen_ && index < people_.count(); ++index) {
      has_chosen_ = can_invite(people_.at(index));
      if (has_chosen_) people_.select(index);
    }
  }

  void draw(Canvas& canvas) const override {
    const Rect box = body_of(canvas).centred({60, 16});
    canvas.clear(box.inset(-1, 0));
    canvas.outline(box, style::accent);
    canvas.write(box.inset(1, 0), " Invite to this table ", style::selected, Align::centre);
    const auto row = [this](const reply::Person& person) {
      const bool is_asked = invited_.contains(person.name) && can_invite(&person);
      return Row{person.name, is_asked ? "invited" : person.text};
    };
    people_.draw(canvas, box.inset(2, 1), {{"Name", 20}, {""}}, row, "");
    draw_hints(
        canvas,
        {{"Enter", "invite", can_invite(people_.chosen())}, {"↑↓", "choose"}, {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (means_back(pressed)) return close();
    if (people_.press(pressed)) has_chosen_ = true;
    if (pressed != key::enter || !can_invite(people_.chosen())) return;
    local_players_.invite(people_.chosen()->name);
    invited_.insert(people_.chosen()->name);
  }

 private:
  bool can_invite(const reply::Person* person) const {
    const auto sits_here = [&](const reply::SeatInfo& seat) {
      return !is_free(seat) && seat.name == person->name;
    };
    return person != nullptr && person->can_invite &&
           std::ranges::none_of(local_players_.mirror()->table().seats, sits_here);
  }

  VisitPtr visit_;
  LocalPlayers& local_players_;
  PeopleList people_;
  std::set<std::string> invited_;
  bool has_chosen_ = false;
};

}  // namespace

void open_guest_list(App& app, VisitPtr visit, LocalPlayers& local_players) {
  app.open(std::make_unique<GuestListScreen>(app, std::move(visit), local_players));
}

}  // namespace parlor::tui
