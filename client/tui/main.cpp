#include <csignal>

#include "client/tui/screens/screens.hpp"
#include "client/tui/terminal/event_loop.hpp"
#include "platform/command_line.hpp"
#include "platform/system.hpp"
#include "protocol/text.hpp"

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("parlor", [&] {
    std::string server;
    std::string name;
    std::string password;
    std::string replay;
    platform::CommandLine line(
        "parlor", "Play Tank War, Chutes & Ladders and Bug Zapper, here or across a LAN.",
        "  parlor\n"
        "  parlor --connect 192.168.1.20 --name Ada\n"
        "  parlor --replay final.replay\n");
    line.text("-c,--connect", "HOST[:PORT]", server, "Go straight to this server's lobby");
    line.text("-n,--name", "NAME", name, "Play under this name, and remember it");
    line.text("--password", "TEXT", password,
              "The server's password. PARLOR_PASSWORD works too, and other users cannot see it");
    line.path("--replay", "FILE", replay, "Watch an exported replay");
    if (const auto exit_code = line.parse(argc, argv)) return *exit_code;

    tui::Profile profile(platform::state_home());
    if (line.given("--name")) profile.rename(name);
    tui::ServerAccess access{.password = password.empty()
                                             ? platform::environment("PARLOR_PASSWORD").value_or("")
                                             : password};
    if (line.given("--connect")) access.address = Address::parse(server);

    const int signal = tui::run_on_terminal(profile, [&](tui::App& app) {
      if (line.given("--replay")) return tui::open_replay_file(app, replay);
      tui::open_menu(app);
      tui::offer_seat(app, [&] {
        if (line.given("--connect")) tui::visit_server(app, access, profile.name());
      });
    });
    // Dying of the signal is what tells a shell to stop its script too.
    if (signal != 0) std::raise(signal);
    return 0;
  });
}
