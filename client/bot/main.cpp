#include <string_view>

#include "client/bot/arena/arena_command.hpp"
#include "client/bot/play_command.hpp"
#include "platform/command_line.hpp"

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("parlor-bot", [&] {
    const bool arena = argc > 1 && std::string_view(argv[1]) == "arena";
    return arena ? arena::arena_command(argc - 1, argv + 1) : bot::play_command(argc, argv);
  });
}
