#include "server/serve.hpp"

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("parlor-server", [&] {
    platform::CommandLine line(
        "parlor-server", "Host Tank War, Chutes & Ladders and Bug Zapper on a LAN.",
        "  parlor-server                      Host until Ctrl-C\n"
        "  parlor-server --password sesame    Keep strangers out\n"
        "  parlor-server --listen 127.0.0.1   Serve this machine only\n"
        "  parlor-server status               Show how the running server is doing\n");
    std::string command = "run";
    line.choice("command", "COMMAND", command, {"run", "status"}, "What to do");
    server::Settings settings;
    declare(line, settings);
    if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
    complete(settings);
    return command == "status" ? print_status(settings) : serve(settings);
  });
}
