#include <iostream>

#include "server/commands.hpp"
#include "server/serve.hpp"

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("parlor-server", [&] {
    platform::CommandLine line(
        "parlor-server", "Host Tank War, Chutes & Ladders and Bug Zapper on a LAN.",
        "  parlor-server                      Host until Ctrl-C\n"
        "  parlor-server --password sesame    Keep strangers out\n"
        "  parlor-server --listen 127.0.0.1   Serve this machine only\n"
        "  parlor-server status               Show how the running server is doing\n"
        "  parlor-server who                  List who is there, waiting or banned\n"
        "  parlor-server mute NAME            Stop their chat, until unmute\n"
        "  parlor-server kick NAME            Put them out; they may come back\n"
        "  parlor-server ban NAME|ADDRESS     Keep them out, until unban\n"
        "  parlor-server approve NAME [TAG]   Let a waiting device use the name\n"
        "  parlor-server release NAME         Free the name for the next device\n"
        "  parlor-server rename OLD NEW       Change a name, and keep its results\n"
        "  parlor-server games NAME           List their latest results, with numbers\n"
        "  parlor-server strike NUMBER        Leave a result unrated, until unstrike\n"
        "  parlor-server password             Read a new password from standard input\n"
        "  parlor-server no-password          Let anybody join\n"
        "  parlor-server tournament list      List the tournaments, with their codes\n"
        "  parlor-server tournament open GAME|mixed [league|swiss] [OPTION=VALUE]...\n"
        "  parlor-server tournament open chutes swiss rounds=4 players=3\n"
        "  parlor-server tournament add-bot CODE [LEVEL]\n"
        "  parlor-server tournament start|pause|resume|stop|report|csv CODE\n"
        "  parlor-server tournament remove|end-game CODE NAME\n");
    server::Subcommand command;
    declare(line, command);
    server::Settings settings;
    declare(line, settings);
    if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
    if (const auto mistake = mistake_in(command)) {
      std::cerr << "parlor-server: " << *mistake << " (see --help).\n";
      return platform::exit_code::usage;
    }
    complete(settings);
    if (command.name == "run") return serve(settings);
    carry_out(command, settings.data_dir);
    return 0;
  });
}
