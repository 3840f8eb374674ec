// The tankwar command: Tank War line by line, as a client of a real server.
#include <cstdio>
#include <format>
#include <fstream>

#include "client/script/interrupt.hpp"
#include "client/tankwar/drawing.hpp"
#include "client/tankwar/prompter.hpp"
#include "client/tankwar/remote_game.hpp"
#include "client/tankwar/scratch_server.hpp"
#include "platform/command_line.hpp"
#include "platform/system.hpp"

namespace parlor::tankwar::cli {
namespace {

// The server holds each turn for its animation: about 0.4 s, and longer after a hit.
constexpr double demo_pace = 1.5;

struct Flags {
  std::string log_file = "tankwar.log";
  std::string mode = "PVP";
  int life = Options{}.life;
  std::string level;
  std::string address;
  double turn_seconds = 0;
};

// The story of the game goes to the screen and to the log. Prompts go only to the screen.
class Narrator {
 public:
  explicit Narrator(const std::string& path) : path_(path), log_(path) { check_log(); }

  void tell(const std::string& text) {
    log_ << text << std::flush;
    check_log();
    if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
      platform::throw_errno("Cannot write the output");
    }
  }

 private:
  void check_log() const {
    if (!log_) platform::throw_errno("Cannot write the log file " + path_);
  }

  std::string path_;
  std::ofstream log_;
};

RemoteGame::Options game_options_for(const Flags& flags) {
  RemoteGame::Options options;
  options.password = platform::environment("PARLOR_PASSWORD");
  const bool watched = flags.mode == "DEMO" && ::isatty(STDOUT_FILENO) != 0;
  options.setup.table = {.turn_seconds = flags.turn_seconds, .pace = watched ? demo_pace : 0};
  options.setup.rules.life = flags.life;
  options.people = flags.mode == "PVP" ? 2 : flags.mode == "PVE" ? 1 : 0;
  options.level = json::from_word<Level>(flags.level)
                      .value_or(options.people == 0 ? Level::daring : Level::normal);
  if (!flags.address.empty()) options.server = Address::parse(flags.address);
  return options;
}

Result play_turns(RemoteGame& game, int people, Prompter& prompter, Narrator& narrator) {
  for (int next_seq = 0;;) {
    const reply::State state = game.next_state();
    if (state.seq > next_seq) narrator.tell("\nSome turns were missed while the link was down.\n");
    next_seq = state.seq + 1;
    narrator.tell("\n" + draw_turn(std::get<Scene<TankWar>>(state.scene)));
    if (state.result) return *state.result;
    for (Seat seat = 0; seat < people; ++seat) {
      const auto action = prompter.ask_move(seat, [&] { return game.moved_on(); });
      if (!action) break;
      game.move(seat, *action);
    }
  }
}

void play_game(const Flags& flags) {
  RemoteGame::Options options = game_options_for(flags);
  Narrator narrator(flags.log_file);
  narrator.tell(std::format("Mode: {}\n", flags.mode));
  for (Seat seat = options.people; seat < 2; ++seat) {
    narrator.tell(
        std::format("Tank {} is a bot ({}).\n", letter_of(seat), json::word_for(options.level)));
  }
  Prompter prompter;
  if (options.people > 0) options.setup.rules.tanks = prompter.ask_starts();
  narrator.tell(std::format("{}\n", legend));

  std::optional<ScratchServer> own_server;
  if (flags.address.empty()) options.server = own_server.emplace().address();
  RemoteGame game(options);
  narrator.tell("\n" + verdict(play_turns(game, options.people, prompter, narrator)) + "\n");
}

int run_command(int argc, const char* const* argv) {
  platform::CommandLine line(
      "tankwar",
      "Play Tank War line by line. It reads xA yA xB yB dirA dirB (0 left, 1 up,\n"
      "2 right, 3 down), then each turn A's move and, in PVP, B's (0 forward, 1 left,\n"
      "2 right). DEMO reads nothing.",
      "  tankwar --mode=PVE --initial-life=3\n"
      "  tankwar -m DEMO -l demo.log\n"
      "  echo 0 0 2 0 2 0  0 0 | tankwar\n");
  Flags flags;
  line.path("-l,--log-file", "FILE", flags.log_file, "Log the whole game, turn by turn");
  line.choice("-m,--mode", "MODE", flags.mode, {"PVP", "PVE", "DEMO"},
              "Two people, a person and a bot, or two bots");
  line.number("-p,--initial-life", flags.life, life_range.min, life_range.max, "Life of each tank");
  line.choice("--level", "LEVEL", flags.level,
              {json::words<Level>.begin(), json::words<Level>.end()},
              "How bots play, if not normal in PVE and daring in DEMO");
  line.number("--turn-seconds", flags.turn_seconds, 0, TableOptions::turn_seconds_range.max,
              "Time for each turn; 0 for no clock");
  line.text("--connect", "HOST[:PORT]", flags.address,
            "Use a running server, with PARLOR_PASSWORD if it is set, instead of a private one");
  if (const auto exit_code = line.parse(argc, argv)) return *exit_code;

  script::catch_interrupts();
  try {
    play_game(flags);
  } catch (const std::exception&) {
    // What was printed comes before the complaint.
    std::fflush(stdout);
    script::die_if_interrupted();
    throw;
  }
  return 0;
}

}  // namespace
}  // namespace parlor::tankwar::cli

int main(int argc, char** argv) {
  using namespace parlor;
  return platform::run_program("tankwar", [&] { return tankwar::cli::run_command(argc, argv); });
}
