#include "client/bot/arena/arena_command.hpp"

#include <algorithm>
#include <cstdio>
#include <format>
#include <print>
#include <thread>

#include "client/bot/arena/entries.hpp"
#include "client/bot/arena/publish.hpp"
#include "client/bot/arena/report.hpp"
#include "client/bot/arena/standings_text.hpp"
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
  std::vector<std::pair<std::string, std::string>> named;
  std::string entrants_dir;
  std::string seed;
  std::string losses_dir;
  std::string out;
  bool blitz = false;
  bool pairs = false;
  bool json = false;
};

void require_that(bool condition, const std::string& mistake) {
  if (!condition) throw Refusal(code::bad_options, mistake);
}

// The protocol's own reader checks the options, so they mean here what they mean at a table.
void read_setup(const ArenaFlags& flags, bool players_given, ArenaPlan& plan) {
  json::Document document;
  const std::string options = flags.options.empty() ? "{}" : flags.options;
  try {
    plan.random_starts = document.parse(options).find("tanks") == nullptr;
    const std::string create =
        std::format(R"({{"type":"create","game":"{}","options":{}}})", flags.game, options);
    plan.setup = std::get<request::Create>(*decode_client_message(document.parse(create))).setup;
  } catch (const Refusal& refusal) {
    throw Refusal(code::bad_options, std::string("--options: ") + refusal.what());
  }
  auto* tanks = std::get_if<Setup<TankWar>>(&plan.setup);
  require_that(tanks != nullptr || !flags.blitz, "--blitz is only for tankwar");
  if (flags.blitz) tanks->rules.shrink_every = tankwar::blitz_shrink_every;
  if (!players_given) {
    if (tanks != nullptr && tanks->rules.tanks) {
      plan.players = static_cast<int>(tanks->rules.tanks->size());
    }
    plan.players = table_options(plan.setup).players.value_or(plan.players);
  }
  const int most = players_of(plan.game()).max;
  require_that(plan.players >= 2 && plan.players <= most,
               std::format("--players must be from 2 to {} for {}", most, flags.game));
  try {
    std::visit(
        [&]<Game G>(Setup<G>& setup) {
          setup.table = {.players = plan.players, .turn_seconds = flags.turn_seconds, .pace = 0};
          Random trial(0);
          G::set_up(setup.rules, plan.players, trial);
        },
        plan.setup);
  } catch (const Refusal& refusal) {
    throw Refusal(code::bad_options, std::string("--options: ") + refusal.what());
  }
}

std::vector<Entry> entries_from(const ArenaFlags& flags, const AnyGame& game) {
  std::vector<Entry> entries;
  for (const auto& [name, command] : flags.named) {
    require_that(!trimmed(name).empty() && !trimmed(command).empty(),
                 "--entrant needs a name and a command");
    entries.push_back({{printable(trimmed(name)), Program{command}}});
  }
  for (const auto& command : flags.programs) {
    require_that(!trimmed(command).empty(), "--program needs a command");
    entries.push_back({{printable(command), Program{command}}});
  }
  if (!flags.entrants_dir.empty()) entries.append_range(entries_in(flags.entrants_dir, flags.out));
  const std::vector<std::string> all_levels{"hard", "normal", "easy"};
  for (const auto& name :
       flags.built_ins.empty() && entries.size() < 2 ? all_levels : flags.built_ins) {
    entries.push_back({Entrant::built_in(ascii_lower(name), game)});
  }
  return entries;
}

// Returns, for each, why it has nothing to run.
std::vector<std::optional<Failure>> read_entrants(const ArenaFlags& flags, ArenaPlan& plan) {
  std::vector<std::optional<Failure>> unfit;
  std::set<std::string> taken;
  for (auto& [entrant, problem] : entries_from(flags, plan.game())) {
    const std::string name = entrant.name;
    for (int count = 2; !taken.insert(name_key(entrant.name)).second; ++count) {
      entrant.name = std::format("{}#{}", name, count);
    }
    plan.entrants.push_back(std::move(entrant));
    unfit.emplace_back();
    if (!problem.empty()) unfit.back() = Failure{.kind = "no_program", .cause = problem};
  }
  return unfit;
}

void check_field(const ArenaFlags& flags, const ArenaPlan& plan) {
  const auto count = std::ssize(plan.entrants);
  require_that(count >= 2, "name at least two bots");
  require_that(count >= plan.players,
               std::format("a table of {0} needs at least {0} bots, not {1}; one may be named "
                           "several times",
                           plan.players, count));
  require_that(!plan.compare || count == plan.players,
               std::format("--compare needs exactly {} bots, the new version first and the old "
                           "one second",
                           plan.players));
  const bool outside = std::ranges::any_of(
      plan.entrants, [](const Entrant& entrant) { return entrant.program() != nullptr; });
  const auto seers = std::ranges::count_if(plan.entrants, &Entrant::cheats);
  require_that(seers <= (outside ? 0 : 1),
               "seer has to be told the other's move, so it cannot meet a program or itself");
  require_that(seers == 0 || plan.players == 2, "seer plays only at a table of two");
  // A Scoreboard counts in an int, and an archive is held in memory.
  const std::int64_t each = std::int64_t{plan.games} * (plan.players == 2 ? count - 1 : 1);
  require_that(each <= 2'000'000, "--games: a bot can play at most 2000000 games in all");
  require_that(flags.out.empty() || each * count / plan.players <= 1'000'000,
               "--games: --out can keep at most 1000000 games");
}

// Rewrites one line on a terminal. A log gets a line now and then.
class ProgressLine {
 public:
  // `open_ended` if the run may well stop before all are played.
  explicit ProgressLine(bool open_ended) : open_ended_(open_ended) {}

  void show(std::int64_t done, std::int64_t all) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < Millis(terminal_ ? 100 : 10'000)) return;
    shown_ = now;
    const double spent = std::chrono::duration<double>(now - started_).count();
    const double left = spent * static_cast<double>(all - done) / static_cast<double>(done);
    clear();
    const std::string text =
        open_ended_ ? std::format("{} games, and not clear yet", done)
                    : std::format("{} of {} games, about {:.0f} s to go", done, all, left);
    std::print(stderr, "{}{}", text, terminal_ ? "" : "\n");
  }

  void clear() const {
    if (terminal_) std::fputs("\r\033[K", stderr);
  }

 private:
  bool open_ended_;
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
  line.pairs("--entrant", "NAME COMMAND", flags.named,
             "The same under a name of your choice, ahead of any --program. May be repeated");
  line.path("--entrants", "DIR", flags.entrants_dir,
            "Enter each sub-folder, by its run file or its main file");
  line.choice("--game", "GAME", flags.game, games, "What to play");
  line.number("--players", plan.players, 2, max_seats, "Seats at a table");
  line.flag("--blitz", flags.blitz, "Tank War on a map that shrinks fast");
  line.number("--games", plan.games, 1, 100'000'000,
              "Games for each pair, or at a larger table for each bot");
  line.flag("--gauntlet", plan.gauntlet, "Play only the games that have the first bot");
  line.flag("--compare", plan.compare,
            "Play until it is clear whether the first bot is better than the second, for at most "
            "10000 games or --games");
  line.text("--options", "JSON", flags.options,
            R"(The game's options, as in the protocol: {"life":9})");
  line.text("--seed", "N", flags.seed, "Repeat an earlier run");
  line.number("--jobs", plan.jobs, 1, 1024, "Games at once");
  line.number("--turn-seconds", flags.turn_seconds, 0.1, TableOptions::turn_seconds_range.max,
              "A program that takes longer over a turn forfeits");
  line.path("--keep-losses", "DIR", flags.losses_dir,
            "Write a replay of each game that the first bot loses");
  line.path("--out", "DIR", flags.out,
            "Keep the standings, games, replays, logs and a web page there, and go on from what "
            "it holds");
  line.flag("--pairs", flags.pairs, "Also report pair by pair, with endings and move times");
  line.flag("--json", flags.json, "Print JSON instead of tables");
}

// On standard error, before the games.
void announce(const ArenaPlan& plan, const Contest& contest,
              const std::vector<std::string>& changed) {
  std::string text = failures_text(plan, contest.tally(), true);
  if (!text.empty() && contest.already_played() > 0) text += '\n';
  for (const auto& name : changed) {
    text += wrapped(std::format("{} has changed, so its games are played again.", name));
  }
  if (contest.already_played() > 0) {
    text += std::format("{} of {} games are already played.\n", contest.already_played(),
                        contest.size());
  }
  if (!text.empty()) std::println(stderr, "{}", text);
}

std::string report_as_text(const ArenaFlags& flags, const ArenaPlan& plan, const Contest& contest) {
  const Tally& tally = contest.tally();
  std::string text = wrapped(summary_of(plan, tally, contest.size()) + '.');
  const auto add = [&](const std::string& part) { text += part.empty() ? "" : '\n' + part; };
  // In a gauntlet the first bot has more games than the rest, so points would mislead.
  if (plan.compare) {
    add(wrapped(verdict_sentence(plan, tally)));
  } else if (!plan.gauntlet) {
    add(standings_text(tally));
  }
  if (flags.pairs || plan.gauntlet) add(report_pairs(plan, tally));
  add(failures_text(plan, tally, false));
  if (!flags.out.empty()) {
    const platform::Path page = platform::Path(flags.out) / "index.html";
    add(std::format("The page for the class is {}\n", printable(page.string())));
  }
  return text;
}

void hold(const ArenaFlags& flags, const ArenaPlan& plan, Archive* archive,
          std::vector<std::optional<Failure>> unfit) {
  Contest contest(plan, archive, flags.losses_dir);
  announce(plan, contest, contest.admit(std::move(unfit)));
  ProgressLine progress(plan.compare);
  contest.play([&](std::int64_t done, std::int64_t all) { progress.show(done, all); });
  progress.clear();
  std::print("{}", flags.json ? report_as_json(plan, contest.tally())
                              : report_as_text(flags, plan, contest));
  const bool printed = std::fflush(stdout) == 0;
  if (archive != nullptr) publish(plan, contest, archive->folder());
  if (!printed) throw std::runtime_error("Cannot write the report.");
  if (contest.size() == 0)
    throw std::runtime_error("Too few bots can play for there to be a game.");
}

}  // namespace

int arena_command(int argc, const char* const* argv) {
  platform::CommandLine line(
      "parlor-bot arena", "Play bots against each other, and report the standings.",
      "  parlor-bot arena --entrants class --games 20 --out results\n"
      "  parlor-bot arena --compare --entrant new ./bot2 --entrant old ./bot1\n"
      "  parlor-bot arena --gauntlet --games 1000 hard wanderer dodger\n"
      "  parlor-bot arena --program 'python3 bot.py' --keep-losses lost normal\n");
  ArenaFlags flags;
  ArenaPlan plan;
  plan.jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  declare_flags(line, flags, plan);
  if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
  if (plan.compare && !line.given("--games")) plan.games = 10'000;
  std::vector<std::optional<Failure>> unfit;
  std::optional<Archive> archive;
  try {
    read_setup(flags, line.given("--players"), plan);
    unfit = read_entrants(flags, plan);
    check_field(flags, plan);
    plan.seed = bot::seed_from_flag(flags.seed);
    if (!flags.out.empty()) archive.emplace(flags.out, plan, !flags.seed.empty());
  } catch (const Refusal& refusal) {
    return bot::usage_error("parlor-bot arena", refusal.what());
  }
  if (std::error_code error; !flags.losses_dir.empty() &&
                             !std::filesystem::create_directories(flags.losses_dir, error) &&
                             error) {
    throw std::system_error(error, "Cannot make " + flags.losses_dir);
  }

  script::catch_interrupts();
  try {
    hold(flags, plan, archive ? &*archive : nullptr, std::move(unfit));
  } catch (const script::Interrupted&) {
    std::println(stderr, "Stopped before the first game.");
  }
  script::die_if_interrupted();
  return 0;
}

}  // namespace parlor::arena
