#include "client/tui/screens/lobby_people.hpp"

#include <format>
#include <ranges>

#include "client/tui/widgets/chrome.hpp"

namespace parlor::tui {

void follow_people(PeopleList& people, ServerVisit& visit) {
  people.show(visit.everybody());
  if (const auto page = people.page_due(visit.visitor().connection()))
    visit.send(request::People{*page});
}

void LobbyPeople::update(bool is_shown) {
  for (const Received& received : visit_->take_all<reply::LobbyChat>()) {
    const auto& chat = std::get<reply::LobbyChat>(received.message);
    if (chat.earlier) chat_.clear();
    for (const auto& line : chat.lines)
      hear(std::format("{}: {}", line.from, line.text), style::plain);
  }
  // An error that names no request is left for the list of tables to report.
  for (const reply::Error& error : visit_->take_named_errors(topic::people))
    hear(error.message, style::warning);
  // A screen above may ask for another page.
  is_shown ? follow_people(people_, *visit_) : people_.ask_again();
}

void LobbyPeople::hear(std::string line, Style style) {
  constexpr std::size_t kept = 50;
  std::ranges::replace(line, '\n', ' ');
  if (chat_.size() == kept) chat_.pop_front();
  chat_.emplace_back(std::move(line), style);
}

bool LobbyPeople::can_invite_chosen() const {
  return chosen() != nullptr && chosen()->can_invite &&
         chosen()->name != visit_->visitor().identity.name;
}

void LobbyPeople::choose_somebody_else() {
  if (chosen() != nullptr && chosen()->name == visit_->visitor().identity.name)
    people_.select(people_.selected() == 0 ? 1 : 0);
}

void LobbyPeople::draw(Canvas& canvas, Rect room, bool has_keys) const {
  constexpr int least_for_two_columns = 60;
  Rect people = room;
  Rect chat = room;
  if (room.width < least_for_two_columns) {
    people.height = std::min(people_.count() + 2, room.height - 4);
    chat = room.below(people.height);
  } else {
    people.width = room.width * 11 / 20;
    chat = room.beyond(people.width + 2);
  }
  const std::string heading = std::format("Here ({})", people_.count());
  const auto row = [](const reply::Person& person) {
    return Row{person.bot ? std::format("{} (bot)", person.name) : person.name, person.text};
  };
  people_.draw(canvas, people, {{heading, 13}, {""}}, row, "", has_keys);
  draw_chat(canvas, chat);
}

void LobbyPeople::draw_chat(Canvas& canvas, Rect room) const {
  draw_headings(canvas, room, {{"Chat"}});
  room = room.below(2).inset(1, 0);
  std::vector<std::pair<std::string, Style>> lines;
  for (const auto& [text, style] : chat_) {
    for (std::string& line : wrap(text, room.width)) lines.emplace_back(std::move(line), style);
  }
  if (lines.empty()) lines.emplace_back("T says something to all.", style::muted);
  Pen pen(canvas, room);
  const auto hidden = std::max<std::ptrdiff_t>(0, std::ssize(lines) - room.height);
  for (const auto& [text, style] : lines | std::views::drop(hidden)) pen.line(text, style);
}

}  // namespace parlor::tui
