// The part of the lobby that shows who is here and what they say.
#pragma once

#include "client/tui/model/server_visit.hpp"
#include "client/tui/widgets/feed_list.hpp"

namespace parlor::tui {

using PeopleList = FeedList<reply::Person, &reply::Person::name>;
// Shows what the server last sent, and asks for the rows around the selection.
void follow_people(PeopleList& people, ServerVisit& visit);

class LobbyPeople {
 public:
  explicit LobbyPeople(VisitPtr visit) : visit_(std::move(visit)) {}

  void update(bool is_shown);
  void draw(Canvas& canvas, Rect room, bool has_keys) const;

  List& list() { return people_; }
  const reply::Person* chosen() const { return people_.chosen(); }
  bool can_invite_chosen() const;
  void choose_somebody_else();

 private:
  void hear(std::string line, Style style);
  void draw_chat(Canvas& canvas, Rect room) const;

  VisitPtr visit_;
  PeopleList people_;
  std::deque<std::pair<std::string, Style>> chat_;
};

}  // namespace parlor::tui
