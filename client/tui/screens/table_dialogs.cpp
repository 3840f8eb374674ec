#include "client/tui/screens/table_dialogs.hpp"

#include <format>
#include <ranges>

#include "client/tui/app/dialog.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

// What stopping does to the leaderboard.
std::string if_ranked(const LocalPlayers& local_players, const std::string& cost) {
  return local_players.mirror()->table().ranked
             ? cost
             : "The game is unranked, so no leaderboard changes.";
}

std::string cost_of_ending(const LocalPlayers& local_players) {
  const reply::Table& table = local_players.mirror()->table();
  const bool host_plays = std::ranges::count(table.seats, table.host, &reply::SeatInfo::name) > 0;
  const bool any_quit =
      std::ranges::count(table.seats, Presence::left, &reply::SeatInfo::presence) > 0;
  std::vector<std::string> names;
  if (host_plays) names.push_back(table.host + " (the host)");
  if (any_quit) names.emplace_back("those who have quit");
  return if_ranked(local_players,
                   names.empty() ? "It counts against nobody."
                                 : "It counts as a game played only for " + listed(names) + ".");
}

// Says nothing of a game that was played out, which counts for everybody.
std::string counts_text(const PlacedResult& result, const PlayStatus& status) {
  if (result.places.empty() || result.counts_for.size() == std::ssize(result.places)) return "";
  if (result.counts_for.empty()) return "\n\nIt counts against nobody.";
  return "\n\nIt counts as a game played only for " + listed(status.names(result.counts_for)) + ".";
}

std::string rated_text(const reply::Rated& rated, const PlayStatus& status) {
  std::string text = rated.new_best.empty() ? "" : std::format("\n\n{}", rated.new_best);
  if (!rated.changes.empty()) text += "\n";
  for (const auto& change : rated.changes) {
    text += std::format("\n{} is rated {} ({:+})", status.name(change.seat),
                        rating_text(change.after, change.unsure),
                        std::int64_t{change.after} - change.before);
  }
  return text;
}

// A crowd leaves no room for a line more each, so a rating goes on the line of its player's place.
constexpr int largest_small_table = 4;
constexpr int crowd_result_width = 72;

std::string with_ratings(const std::string& verdict, const reply::Rated& rated,
                         const PlayStatus& status) {
  constexpr int place_width = crowd_result_width - 14;
  std::string text;
  for (const auto part : std::views::split(verdict, '\n')) {
    std::string line(part.begin(), part.end());
    const auto change = std::ranges::find_if(rated.changes, [&](const auto& one) {
      return one.seat < std::ssize(status.places) &&
             (line + ",")
                 .starts_with(
                     std::format("{}. {},", status.places[one.seat], status.name(one.seat)));
    });
    if (change != rated.changes.end()) {
      line = wrap(line, place_width).front();
      line += std::format("{}{:>6} {:>6}", std::string(place_width - width_of(line), ' '),
                          rating_text(change->after, change->unsure),
                          std::format("({:+})", std::int64_t{change->after} - change->before));
    }
    text += text.empty() ? line : "\n" + line;
  }
  return text;
}

std::string rematch_text(const TableMirror& mirror) {
  if (!mirror.table().rematch) return "";
  return std::format("\n\n{} wants a rematch. P accepts.",
                     mirror.rematch_by().empty() ? "Somebody" : mirror.rematch_by());
}

Dialog rules_of(const AnyGame& game, std::string button) {
  return {"Rules of " + std::string(title_of(game)), rules_text(game), {{std::move(button)}}};
}

}  // namespace

Seats held_seats(const reply::Table& table) {
  Seats seats;
  for (Seat seat = 0; seat < std::ssize(table.seats); ++seat) {
    if (table.seats[seat].presence == Presence::reserved && !table.seats[seat].bot) seats.add(seat);
  }
  return seats;
}

void ask_to_quit(App& app, LocalPlayers& local_players, PlayOn play_on) {
  const PlayStatus status = local_players.status(app.now());
  Dialog dialog{
      "Quit the game?",
      "Quitting gives up your seat. " +
          if_ranked(local_players, "It counts as a game that you played and did not win."),
      {{"Keep playing", U'n'}},
      colour::amber};
  dialog.play_on = std::move(play_on);
  const auto leave = [&] { local_players.leave(app.now()); };
  if (local_players.cut_off() != nullptr) {
    dialog.text = "The server cannot be told, so your turns will run out.";
    dialog.buttons.push_back(final_button("Leave", leave));
  } else if (status.ours.size() == 1) {
    dialog.buttons.push_back(
        final_button("Quit", [&, seat = status.ours.first()] { local_players.quit(seat); }));
  } else {
    dialog.text = "Who gives up? Pick with Tab. " +
                  if_ranked(local_players, "It counts as a game played for whoever does.");
    if (local_players.leaving_ends_game(app.now())) {
      dialog.text += "\n\nIf all of you stop, nobody wins.";
      if (local_players.mirror()->table().ranked)
        dialog.text += " " + cost_of_ending(local_players);
    }
    for (const Seat seat : status.at_stake()) {
      dialog.buttons.push_back(
          final_button(status.name(seat), [&, seat] { local_players.quit(seat); }));
    }
    dialog.buttons.push_back(final_button("All of us", leave));
  }
  ask(app, std::move(dialog));
}

void ask_to_end(App& app, LocalPlayers& local_players, PlayOn play_on) {
  ask(app,
      Dialog{.title = "End the game?",
             .text = "It ends for everybody, and nobody wins. " + cost_of_ending(local_players),
             .buttons = {{"Keep playing", U'n'},
                         final_button("End game",
                                      [&] { local_players.command_as_host(request::End{}); })},
             .colour = colour::amber,
             .play_on = std::move(play_on)});
}

void ask_to_remove_absent(App& app, LocalPlayers& local_players, PlayOn play_on) {
  const PlayStatus status = local_players.status(app.now());
  Dialog dialog{"Remove a player?",
                "A player who is away can be made to quit, once their time to come back is over. "
                "That is usually a minute.",
                {{"Keep waiting", U'n'}},
                colour::amber};
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (status.players[seat].presence != Presence::away || status.out.contains(seat)) continue;
    dialog.buttons.push_back(final_button("Remove " + status.name(seat), [&, seat] {
      local_players.command_as_host(request::Remove{seat});
    }));
  }
  dialog.play_on = std::move(play_on);
  if (dialog.buttons.size() > 1) ask(app, std::move(dialog));
}

void ask_to_start(App& app, LocalPlayers& local_players) {
  ask(app, Dialog{"Start the game?",
                  "It starts for everybody at the table.",
                  {{"Not yet", U'n'}, final_button("Start", [&] {
                     local_players.command_as_host(request::Start{});
                   })}});
}

void ask_to_leave_as_host(App& app, LocalPlayers& local_players) {
  ask(app, Dialog{"Leave the table?",
                  "You are its host. If you go, it passes to another player, or closes.",
                  {{"Stay", U'n'}, final_button("Leave", [&] { local_players.leave(app.now()); })},
                  colour::amber});
}

void ask_to_free_seat(App& app, LocalPlayers& local_players, Seat seat) {
  const std::string name = local_players.status(app.now()).name(seat);
  const PlayStatus status = local_players.status(app.now());
  const reply::SeatInfo& who = status.players[seat];
  const bool is_barred = who.presence == Presence::here && !who.bot && !status.ours.contains(seat);
  const auto remove = [&, seat, name] {
    // The seat may have changed hands under the dialog.
    if (local_players.status(app.now()).name(seat) == name)
      local_players.command_as_host(request::Remove{seat});
  };
  ask(app, Dialog{"Free the seat?",
                  name + " loses the seat, and anybody may take it." +
                      (is_barred ? " They cannot sit or watch here again." : ""),
                  {{"Keep it", U'n'}, final_button("Free it", remove)},
                  colour::amber});
}

void ask_for_bot_level(App& app, const std::function<void(Level)>& add) {
  Dialog dialog{"Add a bot", "How well should it play?", {}};
  dialog.focus = 1;
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    const std::string_view word = json::word_for(level);
    dialog.buttons.push_back(
        {capitalised(word), static_cast<Key>(word[0]), [add, level] { add(level); }});
  }
  ask(app, std::move(dialog));
}

void ask_which_bot(App& app, LocalPlayers& local_players, Seat seat) {
  ask_for_bot_level(
      app, [&, seat](Level level) { local_players.command_as_host(request::AddBot{level, seat}); });
}

void ask_who_sits(App& app, LocalPlayers& local_players, Seat seat) {
  const reply::SeatInfo info = local_players.status(app.now()).players[seat];
  if (info.presence == Presence::reserved) return local_players.seat_guest({info.name, seat});
  ask(app, Prompt{"Play at this keyboard", "What is the player's name?",
                  TextField("", max_name_length), [&, seat](const std::string& name) {
                    local_players.seat_guest({checked_name(name), seat});
                  }});
}

std::function<bool(Dialog&)> follow_result(const LocalPlayers& local_players, const VisitPtr& visit,
                                           std::string verdict) {
  return [&mirror = *local_players.mirror(), visit,
          text = std::move(verdict)](Dialog& dialog) mutable {
    const bool is_crowd = std::ssize(mirror.table().seats) > largest_small_table;
    if (is_crowd) dialog.text_width = crowd_result_width;
    if (const auto rated = visit->take<reply::Rated>();
        rated && rated->match == mirror.table().match) {
      const PlayStatus status = mirror.status({});
      text = is_crowd ? with_ratings(text, *rated, status) : text + rated_text(*rated, status);
    }
    dialog.text = text + rematch_text(mirror);
    return true;
  };
}

void show_result(App& app, LocalPlayers& local_players, const VisitPtr& visit) {
  const TableMirror& mirror = *local_players.mirror();
  const PlayStatus status = local_players.status(app.now());
  const PlacedResult& result = *mirror.result();
  Ending verdict = mirror.playback().view().verdict(result, status);
  if (mirror.table().ranked) verdict.text += counts_text(result, status);
  if (const std::string score = score_text(mirror, app.now()); !score.empty())
    verdict.text +=
        "\n\nWins after " + counted(mirror.table().games_before + 1, "game") + ": " + score;
  const Colour tone = verdict.tone == Tone::warning ? colour::amber
                      : result.winners.empty()      ? colour::accent
                                                    : colour::seats[result.winners.first()];
  ask(app,
      Dialog{verdict.title,
             verdict.text,
             {{status.ours.empty() ? "Watch again" : "Play again", U'p',
               [&] { local_players.rematch(); }},
              {"Leaderboard", U'l',
               [&app, game = mirror.table().game(), visit] { open_leaderboard(app, game, visit); }},
              {"Leave", U'q', [&] { local_players.leave(app.now()); }}},
             tone,
             {},
             [&view = mirror.playback().view()](Key pressed) {
               return pressed == key::enter || view.plays_with(pressed);
             },
             {},
             0,
             follow_result(local_players, visit, verdict.text)});
}

std::string spectators_text(const reply::Table& table, const std::string& reader) {
  constexpr int most_named = 3;
  std::vector<std::string> names = table.spectators;
  const int others = table.watchers - static_cast<int>(std::erase(names, reader));
  if (others <= 0) return "";
  if (names.empty()) return counted(others, "spectator");
  if (std::ssize(names) > most_named) {
    names.resize(most_named - 1);
    names.push_back(std::format("{} more", others - (most_named - 1)));
  }
  return std::format("{} watching", listed(names));
}

std::string score_text(const TableMirror& mirror, Time now) {
  const PlayStatus status = mirror.status(now);
  std::string text;
  const std::vector<int> wins = mirror.score(now);
  for (Seat seat = 0; seat < std::ssize(wins); ++seat) {
    if (wins[seat] == 0 && std::ssize(wins) > largest_small_table) continue;
    text += std::format("{}{} ({})", text.empty() ? "" : ", ", status.name(seat), wins[seat]);
  }
  return text;
}

void seat_reserved(LocalPlayers& local_players) {
  const reply::Table& table = local_players.mirror()->table();
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (held_seats(table).contains(seat)) local_players.seat_guest({table.seats[seat].name, seat});
  }
}

void ask_about_reserved(App& app, LocalPlayers& local_players) {
  const Seats seats = held_seats(local_players.mirror()->table());
  if (seats.empty()) return;
  ask(app, Dialog{"Where will they play?",
                  "The game keeps seats for " +
                      listed(local_players.status(app.now()).names(seats)) + ".",
                  {{"Over the network", U'n'},
                   {"At this keyboard", U'k', [&] { seat_reserved(local_players); }}}});
}

void show_rules(App& app, const AnyGame& game) { ask(app, rules_of(game, "OK")); }

void introduce(App& app, const AnyGame& game) {
  Dialog dialog = rules_of(game, "I am ready");
  dialog.on_cancel = [&app, game] { app.profile().note_rules_seen(name_of(game)); };
  dialog.buttons.front().action = dialog.on_cancel;
  dialog.is_left_over = [](Key pressed) { return pressed == key::enter; };
  ask(app, std::move(dialog));
}

}  // namespace parlor::tui
