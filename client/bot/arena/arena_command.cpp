#include "client/bot/arena/arena_command.hpp"

#include <algorithm>
#include <cstdio>
#include <format>
#include <print>
#include <thread>

#include "client/bot/arena/report.hpp"
#include "client/bot/seed.hpp"
#include "client/bot/usage.hpp"
#include "client/script/interrupt.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace parlor::arena {
namespace {

// The flags that an ArenaPlan does not take as they are.
struct ArenaFlags {
  std::string game{TankWar::name};
  std::string options;
  double turn_seconds = 5;
  std::vector<std::string> built_ins;
  std::vector<std::string> programs;
  std::string seed;
  std::string losses_dir;
};

// The protocol's own reader checks the options, so they mean here what they mean at a table.
void read_setup(const ArenaFlags& flags, ArenaPlan& plan) {
  json::Document document;
  const std::string options = flags.options.empty() ? "{}" : flags.options;
  try {
    plan.random_starts = document.parse(options).find("tanks") == nullptr;
    const std::string create =
        std::format(R"({{"type":"create","game":"{}","options":{}}})", flags.game, options);
    plan.setup = std::get<request::Create>(*decode_client_message(document.parse(create))).setup;
    std::visit(
        [&]<Game G>(Setup<G>& setup) {
          setup.table = {.players = 2, .turn_seconds = flags.turn_seconds, .pace = 0};
          Random trial(0);
          G::set_up(setup.rules, 2, trial);
        },
        plan.setup);
  } catch (const Refusal& refusal) {
    throw Refusal(code::bad_options, std::string("--options: ") + refusal.what());
  }
}

// A program goes by its command. The end of a long one tells more than the start.
std::string program_name(const std::string& command) {
  constexpr std::size_t longest = 28;
  if (command.size() <= longest) return printable(command);
  return "..." + printable(command.substr(command.size() - longest + 3));
}

void read_entrants(const ArenaFlags& flags, ArenaPlan& plan) {
  std::map<std::string, int> namesakes;
  const auto enter = [&](Entrant entrant) {
    const int count = ++namesakes[entrant.name];
    if (count > 1) entrant.name += "#" + std::to_string(count);
    plan.entrants.push_back(std::move(entrant));
  };
  for (const auto& command : flags.programs) enter({program_name(command), Program{command}});
  const std::vector<std::string> all_levels{"hard", "normal", "easy"};
  for (const auto& name :
       flags.built_ins.empty() && flags.programs.size() < 2 ? all_levels : flags.built_ins) {
    enter(Entrant::built_in(ascii_lower(name), all_games[plan.setup.index()]));
  }

  if (plan.entrants.size() < 2) throw Refusal(code::bad_options, "name at least two bots");
  const auto seers = std::ranges::count_if(plan.entrants, &Entrant::cheats);
  if (seers > (flags.programs.empty() ? 1 : 0)) {
    throw Refusal(code::bad_options,
                  "seer has to be told the other's move, so it cannot meet a program or itself");
  }
}

// Rewrites one line on a terminal. A log gets a line now and then.
class ProgressLine {
 public:
  void show(std::int64_t done, std::int64_t all) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < Millis(terminal_ ? 100 : 10'000)) return;
    shown_ = now;
    const double spent = std::chrono::duration<double>(now - started_).count();
    const double left = spent * static_cast<double>(all - done) / static_cast<double>(done);
    clear();
    std::print(stderr, "{} of {} games, about {:.0f} s to go{}", done, all, left,
               terminal_ ? "" : "\n");
  }

  void clear() const {
    if (terminal_) std::fputs("\r\033[K", stderr);
  }

 private:
  bool terminal_ = ::isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point shown_ = started_;
};

void declare_flags(platform::CommandLine& line, ArenaFlags& flags, ArenaPlan& plan) {
  std::vector<std::string> games(all_games.size());
  std::ranges::transform(all_games, games.begin(), name_of);
  line.list("bots", "BOT...", flags.built_ins,
            "easy, normal, hard or daring; for tankwar also wanderer, dodger, seer, mcts, "
            "sampler or maximin (default hard normal easy)");
  line.list("--program", "COMMAND", flags.programs,
            "Enter an outside program, ahead of the built-in bots. It is run for each game with "
            "--connect, --match and --name added. May be repeated");
  line.choice("--game", "GAME", flags.game, games, "What to play");
  line.number("--games", plan.games, 1, 100'000'000, "Games for each pair");
  line.flag("--gauntlet", plan.gauntlet, "Play only the pairs that have the first bot");
  line.text("--options", "JSON", flags.options,
            R"(The game's options, as in the protocol: {"life":9})");
  line.text("--seed", "N", flags.seed, "Repeat an earlier run");
  line.number("--jobs", plan.jobs, 1, 1024, "Games at once");
  line.number("--turn-seconds", flags.turn_seconds, 0.1, TableOptions::turn_seconds_range.max,
              "A program that takes longer over a turn forfeits");
  line.path("--keep-losses", "DIR", flags.losses_dir,
            "Write a replay of each game that the first bot loses");
}

}  // namespace

int arena_command(int argc, const char* const* argv) {
  platform::CommandLine line(
      "parlor-bot arena", "Play bots against each other, every pair, and report the results.",
      "  parlor-bot arena --gauntlet --games 1000 hard wanderer dodger\n"
      "  parlor-bot arena --game chutes --json\n"
      "  parlor-bot arena --program 'python3 bot.py' --keep-losses lost normal\n");
  ArenaFlags flags;
  ArenaPlan plan;
  plan.jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  bool as_json = false;
  declare_flags(line, flags, plan);
  line.flag("--json", as_json, "Print JSON instead of tables");
  if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
  try {
    read_setup(flags, plan);
    read_entrants(flags, plan);
    plan.seed = bot::seed_from_flag(flags.seed);
  } catch (const Refusal& refusal) {
    return bot::usage_error("parlor-bot arena", refusal.what());
  }
  plan.losses_dir = flags.losses_dir;
  if (std::error_code error;
      !plan.losses_dir.empty() && !create_directories(plan.losses_dir, error) && error) {
    throw std::system_error(error, "Cannot make " + flags.losses_dir);
  }

  script::catch_interrupts();
  ProgressLine progress;
  const ArenaResults results =
      run_round_robin(plan, [&](std::int64_t done, std::int64_t all) { progress.show(done, all); });
  progress.clear();
  std::print("{}", as_json ? report_as_json(plan, results) : report_as_table(plan, results));
  if (std::fflush(stdout) != 0) platform::throw_errno("Cannot write the report");
  script::die_if_interrupted();
  return 0;
}

}  // namespace parlor::arena
