#include "client/bot/play_command.hpp"
#include "platform/command_line.hpp"

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("parlor-bot", [&] { return bot::play_command(argc, argv); });
}
