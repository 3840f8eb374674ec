// Random requests about tournaments and other people, for the simulation.
#pragma once

#include "games/random.hpp"
#include "protocol/codec.hpp"

namespace parlor::test {

class Whims {
 protected:
  explicit Whims(std::uint64_t seed) : random_(seed) {}

  template <class T>
  T one_of(std::vector<T> choices) {
    return choices[random_.between(0, static_cast<int>(choices.size()) - 1)];
  }

  std::string new_tournament() {
    const auto format = one_of<Format>({Format::league, Format::swiss});
    const int players = format == Format::league ? 2 : one_of<int>({2, 3, 4, 8});
    return encode(request::CreateTournament{
        one_of<std::string>({"tankwar", "chutes", "zapper", "mixed"}),
        format,
        random_.between(1, 2),
        {.table = {players, one_of<double>({0, 3, 10}), one_of<double>({0, 0, 1})}}});
  }

  std::string tournament_request(const std::string& code, const std::string& name) {
    if (random_.between(0, 29) == 0) return new_tournament();
    const auto action = static_cast<OrganiserAction>(
        random_.between(0, int{json::words<OrganiserAction>.size()} - 1));
    const request::Organise order{code, action, name, Level::easy, random_.between(1, 3)};
    return encode(one_of<ClientMessage>(
        {order, order, order, request::Join{code}, request::Watch{code}, request::LeaveTournament{},
         request::Tournaments{{0, 3}}, request::TournamentGames{{0, 3}, code},
         request::StandingsCsv{code}}));
  }

  std::string social_request(const std::string& invitation, const std::string& name) {
    const AnyGame game = all_games[random_.between(0, int{all_games.size()} - 1)];
    const request::Invite invite{name, game};
    return encode(one_of<ClientMessage>(
        {invite, invite, request::Join{invitation}, request::Join{invitation},
         request::Decline{invitation}, request::PlayNow{game},
         request::People{{0, one_of<int>({0, 5})}}, request::LobbyChat{"hi"},
         request::Ratings{{0, 3}, game}, request::Player{name, game}, request::Tonight{}}));
  }

  Random random_;
};

}  // namespace parlor::test
