// Each game in words, written once for every client. None of them names a key or a glyph.
#pragma once

#include <functional>

#include "protocol/narration.hpp"

namespace parlor {

// Always the full number, so that any seat that a state names can be looked up.
using SeatNames = std::array<std::string, max_seats>;

// The given name, or "Player A" if it is empty.
std::string seat_name(Seat seat, const std::string& given);
// "1 bug", "2 bugs".
std::string counted(int count, std::string_view noun);
// "1st", "2nd", "11th".
std::string ordinal(int number);
// "Ada", "Ada and Bo", "Ada, Bo and Cy".
std::string listed(const std::vector<std::string>& names);
// A blank line, and then a line for each of the `seats` players in the order of their places.
std::string places_text(const PlacedResult& result, const SeatNames& names, int seats,
                        const std::function<std::string(Seat)>& note = {});

struct About {
  std::string_view blurb;
  // Its {} stands for the part that depends on how the game is shown,
  std::string_view rules;
  // which is this for a client that has no words of its own.
  std::string_view plain_part;
  bool can_save = false;
  std::vector<reply::OptionField> options;

  std::string rules_with(std::string_view part) const;
};

// What each game gives:
//   about     its introduction.
//   caption   of an event that led to the view. Empty if it is not worth a word.
//   ending    for the reasons that belong to its rules. An empty title stands for "Ada wins".
//   describe  adds the choices of the `waiting` seats, the notes and the summary.

const About& about(TankWar game);
Caption caption(const tankwar::Event& event, const tankwar::View& view, const SeatNames& names);
Ending ending(const PlacedResult& result, const tankwar::View& view, const SeatNames& names);
void describe(reply::Narration& into, const tankwar::View& view, Seats waiting,
              const SeatNames& names);
// When the guns fire, and when the border closes.
std::vector<Caption> forecasts(const tankwar::View& view);
// Whether the outer ring is about to go.
bool is_closing(const tankwar::View& view);
// Where the bullet is at each step of the coming turn.
std::array<tankwar::Pose, tankwar::bullet_speed> path_of(const tankwar::Bullet& bullet);

const About& about(Chutes game);
Caption caption(const chutes::Event& event, const chutes::View& view, const SeatNames& names);
Ending ending(const PlacedResult& result, const chutes::View& view, const SeatNames& names);
void describe(reply::Narration& into, const chutes::View& view, Seats waiting,
              const SeatNames& names);
// Where the pending roll would take the pawn, if anywhere.
std::optional<int> landing(const chutes::View& view);
// What comes of the pending roll.
Caption forecast(const chutes::View& view);

const About& about(Zapper game);
Caption caption(const zapper::Event& event, const zapper::View& view, const SeatNames& names);
Ending ending(const PlacedResult& result, const zapper::View& view, const SeatNames& names);
void describe(reply::Narration& into, const zapper::View& view, Seats waiting,
              const SeatNames& names);

const About& about_game(const AnyGame& game);
// For any reason, with its title, and with the places if there are more than two.
Ending full_ending(const PlacedResult& result, const AnyView& view, const SeatNames& names);
// `given` are the players' names by seat.
reply::Narration narration_of(const reply::State& state, const std::vector<std::string>& given);
reply::Games game_list();

}  // namespace parlor
