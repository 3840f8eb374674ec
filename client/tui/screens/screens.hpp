// The ways into every screen.
#pragma once

#include <format>

#include "client/tui/app/app.hpp"
#include "client/tui/model/local_players.hpp"

namespace parlor::tui {

enum class Mode : std::uint8_t { alone, against_bot, shared_keyboard, demo, network };

inline constexpr std::string_view keyboard_is_full = "A keyboard has room for four players.";

void open_menu(App& app);
// Asks about a seat that an earlier run was holding. Does `otherwise` unless one is taken.
void offer_seat(App& app, const std::function<void()>& otherwise);

// These use this machine's own data if `visit` is null.
void open_setup(App& app, AnyGame game, Mode mode, VisitPtr visit);
void open_saves(App& app, VisitPtr visit);
void open_leaderboard(App& app, AnyGame game, VisitPtr visit);
void open_history(App& app, VisitPtr visit);

void open_player(App& app, VisitPtr visit, std::string name, AnyGame game);
// With a question mark while it is unsure.
std::string rating_text(int rating, bool unsure);

void open_host(App& app);
void open_join(App& app);
// Connects, asking for a password or another name if need be, and then opens the lobby.
void visit_server(App& app, const ServerAccess& access, const std::string& name);
// Asks about a server's changed key or a name that another device owns, if the visit waits on one
// and nobody is asking yet.
void ask_about_sign_in(App& app, const VisitPtr& visit);
// The link's trouble, if it has any, in place of the title.
void draw_link_trouble(Canvas& canvas, const ServerVisit& visit);
void open_lobby(App& app, VisitPtr visit);
// For the host: who is here, and what can be done about them.
void open_people(App& app, VisitPtr visit);
void open_table(App& app, VisitPtr visit, TablePlan plan, std::function<void()> afterwards = {});
// Those who can be invited to the table. The players must outlive it.
void open_guest_list(App& app, VisitPtr visit, LocalPlayers& local_players);

// Throws if it is no replay.
void open_replay_file(App& app, const platform::Path& path);
void open_replay(App& app, VisitPtr visit, const reply::Replay& summary);

void show_rules(App& app, const AnyGame& game);

// The title of a game in a list, or the server's word for one that we do not know.
inline std::string listed_title(const json::Word<AnyGame>& game) {
  return game.known() ? std::string(title_of(*game.known())) : std::string(game);
}

// For a column that may cut a crowd short.
inline std::string listed_players(const std::vector<std::string>& names) {
  return names.size() > 4 ? std::format("{} players: {}", names.size(), listed(names))
                          : listed(names);
}

// The local server, visited privately under the user's name.
inline VisitPtr private_visit(App& app) {
  return std::make_shared<ServerVisit>(app.network(), app.profile(), ServerAccess{.local = true},
                                       Identity{app.profile().name()});
}

}  // namespace parlor::tui
