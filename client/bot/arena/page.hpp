// A competition as one web page that needs no network, to send to a class.
#pragma once

#include <functional>

#include "protocol/state.hpp"

namespace parlor::arena {

// Entries are named by their index in `standings`. All text is shown as text.
struct Competition {
  struct Row {
    int rank = 0;
    std::string name;
    double points = 0;
    double rating = 0;
    double uncertainty = 0;  // Shown as "rating ± uncertainty".
    std::string note{};      // Such as "too close to call with Bo".
  };
  struct Match {
    std::string label;         // Which game, and how it ended: "Game 3: gunfire after 88 turns".
    std::vector<int> players;  // By seat.
    std::vector<int> places;   // By seat, from 1. The crosstable is added up from these.
    // Empty if no replay was kept. It is called only for the games that the page has room for.
    std::function<std::vector<reply::Frame>()> frames{};
  };
  struct Failure {
    int entry = 0;
    std::string what;           // "Crashed on turn 4 with exit status 1".
    std::string output{};       // The end of what it wrote.
    std::optional<int> game{};  // An index in `games`.
  };

  std::string title;
  std::string summary{};         // A line under the title.
  std::vector<Row> standings{};  // From the top.
  std::vector<Failure> failures{};
  std::vector<Match> games{};
};

// Fit to mail, and enough for a duel of a hundred turns from every pair in a class of thirty.
inline constexpr std::size_t replay_room = 9'000'000;

// The failures' replays come first, and then every pair has its turn until `room` is used up.
std::string page_for(const Competition& competition, std::size_t room = replay_room);

}  // namespace parlor::arena
