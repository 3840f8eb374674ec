// The ways into every screen.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/session/sitting.hpp"

namespace parlor::tui {

enum class Mode : std::uint8_t { alone, against_bot, shared_keyboard, demo, network };

void open_menu(App& app);
// Asks about a seat that an earlier run was holding. Does `otherwise` unless one is taken.
void offer_seat(App& app, const std::function<void()>& otherwise);

// These use this machine's own data if `session` is null.
void open_setup(App& app, AnyGame game, Mode mode, SessionPtr session);
void open_saves(App& app, SessionPtr session);
void open_leaderboard(App& app, AnyGame game, SessionPtr session);
void open_history(App& app, const SessionPtr& session);

void open_host(App& app);
void open_join(App& app);
// Connects, asking for a password or another name if need be, and then opens the lobby.
void visit_server(App& app, const Venue& venue, const std::string& name);
void open_lobby(App& app, SessionPtr session);
void open_table(App& app, SessionPtr session, TablePlan plan,
                std::function<void()> afterwards = {});

// Throws if it is no replay.
void open_replay_file(App& app, const platform::Path& path);
void open_replay(App& app, SessionPtr session, const reply::Replay& summary);

void show_rules(App& app, const AnyGame& game);

// A new private server, visited under the user's name.
inline SessionPtr private_session(App& app) {
  return std::make_shared<Session>(app.network(), Venue{}, Identity{app.profile().name()});
}

}  // namespace parlor::tui
