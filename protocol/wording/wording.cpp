#include "protocol/wording/wording.hpp"

#include <format>
#include <map>

namespace parlor {
namespace {

std::string winners_title(Seats winners, const SeatNames& names) {
  std::vector<std::string> all;
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (winners.contains(seat)) all.push_back(names[seat]);
  }
  return all.empty() ? "Draw" : listed(all) + " wins";
}

Ending ending_for_any_reason(const PlacedResult& result, const AnyView& view,
                             const SeatNames& names) {
  for (const auto& [reason, text] : {std::pair{"ended", "The game was ended early. Nobody wins."},
                                     {"expired", "Everybody was away for too long. Nobody wins."},
                                     {"too_long", "The game went on for too long. Nobody wins."}}) {
    if (result.reason == reason) return {{text, Tone::warning}, "Game ended"};
  }
  return std::visit([&](const auto& one) { return ending(result, one, names); }, view);
}

reply::OptionField clock_field() {
  reply::OptionField field{"Clock", {}};
  for (const int seconds : {5, 10, 20, 60, 0}) {
    if (seconds == TableOptions{}.turn_seconds) field.usual = static_cast<int>(field.values.size());
    field.values.push_back({seconds == 0 ? "Relaxed" : counted(seconds, "second"),
                            std::format(R"({{"turn_seconds":{}}})", seconds)});
  }
  return field;
}

}  // namespace

std::string seat_name(Seat seat, const std::string& given) {
  return given.empty() ? std::format("Player {:c}", 'A' + seat) : given;
}

std::string counted(int count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string ordinal(int number) {
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const bool is_teen = number % 100 / 10 == 1;
  return std::to_string(number) + endings.at(is_teen || number % 10 > 3 ? 0 : number % 10);
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) text += index + 1 == names.size() ? " and " : ", ";
    text += names[index];
  }
  return text;
}

std::string places_text(const PlacedResult& result, const SeatNames& names, int seats,
                        const std::function<std::string(Seat)>& note) {
  std::multimap<int, Seat> by_place;  // 0 for all from a 1.0 server.
  for (Seat seat = 0; seat < seats; ++seat)
    by_place.emplace(seat < std::ssize(result.places) ? result.places[seat] : 0, seat);
  std::string text = "\n";
  for (const auto& [place, seat] : by_place) {
    text += "\n" + (place > 0 ? std::format("{}. ", place) : "") + names[seat];
    if (note) text += ", " + note(seat);
  }
  return text;
}

std::string About::rules_with(std::string_view part) const {
  return std::vformat(rules, std::make_format_args(part));
}

const About& about_game(const AnyGame& game) {
  return std::visit([](auto one) -> const About& { return about(one); }, game);
}

Ending full_ending(const PlacedResult& result, const AnyView& view, const SeatNames& names) {
  Ending told = ending_for_any_reason(result, view, names);
  if (told.title.empty()) told.title = winners_title(result.winners, names);
  const bool shows_places = told.text.contains('\n');
  if (const int seats = static_cast<int>(result.places.size()); seats > 2 && !shows_places)
    told.text += places_text(result, names, seats);
  return told;
}

reply::Narration narration_of(const reply::State& state, const std::vector<std::string>& given) {
  SeatNames names;
  for (Seat seat = 0; seat < max_seats; ++seat)
    names[seat] = seat_name(seat, seat < std::ssize(given) ? given[seat] : "");

  reply::Narration narration{.seq = state.seq};
  std::visit(
      [&]<Game G>(const Scene<G>& scene) {
        for (const auto& event : scene.events) {
          narration.beats.push_back(
              {caption(event, scene.view, names), static_cast<int>(G::duration(event).count())});
        }
        describe(narration, scene.view, state.waiting, names);
        if (state.result) narration.ending = full_ending(*state.result, scene.view, names);
      },
      state.scene);
  if (state.result) {  // Nothing is to come.
    narration.choices.clear();
    narration.notes.clear();
    narration.bullet_paths.clear();
    narration.closing = false;
  }
  return narration;
}

reply::Games game_list() {
  reply::Games games;
  for (const AnyGame& game : all_games) {
    const About& told = about_game(game);
    games.rows.push_back({game, std::string(title_of(game)), std::string(told.blurb),
                          told.rules_with(told.plain_part), players_of(game), told.can_save,
                          told.options});
    games.rows.back().options.push_back(clock_field());
  }
  return games;
}

}  // namespace parlor
