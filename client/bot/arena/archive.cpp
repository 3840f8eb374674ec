#include "client/bot/arena/archive.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "client/bot/arena/digest.hpp"
#include "protocol/games/all.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"

namespace parlor::arena {
namespace {

constexpr std::uintmax_t most_replay_bytes = 200'000'000;
constexpr std::uintmax_t most_log_bytes = 500'000;
constexpr std::size_t most_log_bytes_a_game = 16'000;

// What must be the same for two games to belong to one competition.
struct KeptSettings {
  int format = 1;
  std::string game{};
  int rules_version = 0;
  int players = 0;
  std::string options{};
  double turn_seconds = 0;
  std::uint64_t seed = 0;

  static KeptSettings of(const ArenaPlan& plan) {
    return {
        .game = std::string(name_of(plan.game())),
        .rules_version = version_of(plan.game()),
        .players = plan.players,
        .options = std::visit([](auto& setup) { return json::to_text(setup.rules); }, plan.setup),
        .turn_seconds = table_options(plan.setup).turn_seconds,
        .seed = plan.seed};
  }

  static void fields(auto& f, auto& m) {
    f("format", m.format);
    f("game", m.game);
    f("rules_version", m.rules_version);
    f("players", m.players);
    f("options", m.options);
    f("turn_seconds", m.turn_seconds);
    f("seed", m.seed);
  }
};

void require_same(const KeptSettings& kept, const KeptSettings& now, const platform::Path& folder) {
  const auto compare = [&](std::string_view what, const auto& was, const auto& is) {
    if (was == is) return;
    throw Refusal(code::bad_options,
                  std::format("{0} holds a competition with {1} {2}, not {3}. Nothing was changed: "
                              "go on with {1} {2}, or give another --out",
                              folder.string(), what, was, is));
  };
  compare("format", kept.format, now.format);
  compare("--game", kept.game, now.game);
  compare("rules of version", kept.rules_version, now.rules_version);
  compare("--players", kept.players, now.players);
  compare("--options", kept.options, now.options);
  compare("--turn-seconds", kept.turn_seconds, now.turn_seconds);
  compare("--seed", kept.seed, now.seed);
}

std::string key_of(const GameResult& game) {
  return std::format("{} {} {}", game.round, json::to_text(game.players),
                     json::to_text(game.versions));
}

std::string plain_part_of(const std::string& name) {
  std::string plain = name_with_ending(printable(name), "");
  for (char& letter : plain) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x80 && std::isalnum(byte) == 0) letter = '_';
  }
  return plain;
}

std::uintmax_t size_or_zero(const platform::Path& path) {
  std::error_code error;
  const auto size = file_size(path, error);
  return error ? 0 : size;
}

// Empty if the entrant did not play in it.
std::string_view version_in(const GameResult& game, const std::string& name) {
  const auto seat = std::ranges::find(game.players, name) - game.players.begin();
  return seat == std::ssize(game.players) ? std::string_view() : game.versions[seat];
}

}  // namespace

std::string file_name_for(const std::string& name) {
  const std::string plain = plain_part_of(name);
  return plain == name ? plain : std::format("{}-{:08x}", plain, digest_of(name) >> 32U);
}

Archive::Archive(platform::Path folder, ArenaPlan& plan, bool seed_given)
    : folder_(std::move(folder)) {
  if (std::error_code error; !create_directories(folder_, error) && error) {
    throw std::system_error(error, "Cannot make " + folder_.string());
  }
  lock_ = platform::lock_folder(folder_);
  if (!lock_) throw std::runtime_error(std::format("Another arena is using {}.", folder_.string()));
  if (exists(journal_path_)) {
    read(plan, seed_given);
    return;
  }
  for (const char* name : {"index.html", "standings.csv", "games.csv", "replays", "logs"}) {
    if (!exists(folder_ / name)) continue;
    throw Refusal(code::bad_options,
                  std::format("{} is not part of a competition, and would be overwritten. Give "
                              "--out a new folder",
                              (folder_ / name).string()));
  }
  settings_ = json::to_text(KeptSettings::of(plan));
}

void Archive::read(ArenaPlan& plan, bool seed_given) {
  std::ifstream file(journal_path_);
  if (!file) platform::throw_errno("Cannot read " + journal_path_.string());
  std::getline(file, settings_);
  KeptSettings kept;
  try {
    kept = json::from_text<KeptSettings>(settings_);
  } catch (const Refusal& refusal) {
    throw std::runtime_error(
        std::format("{} is damaged in line 1: {}", journal_path_.string(), refusal.what()));
  }
  if (!seed_given) plan.seed = kept.seed;
  require_same(kept, KeptSettings::of(plan), folder_);
  for (std::string line; std::getline(file, line);) {
    GameResult game;
    try {
      game = json::from_text<GameResult>(line);
    } catch (const Refusal&) {
      continue;  // Torn by a crash. That game is played again.
    }
    const auto seats = static_cast<std::size_t>(plan.players);
    if (game.players.size() != seats || game.versions.size() != seats) continue;
    if (game.places.size() != seats) continue;
    if (exists(replay_of(game))) game.replay = replay_of(game);
    games_.emplace(key_of(game), game);
  }
}

platform::Path Archive::log_of(const std::string& name) const {
  return folder_ / "logs" / (file_name_for(name) + ".log");
}

platform::Path Archive::replay_of(const GameResult& game) const {
  return folder_ / "replays" /
         std::format("{}-{}-{}-{:08x}.replay", plain_part_of(game.players[0]),
                     plain_part_of(game.players[1]), game.round + 1,
                     digest_of(key_of(game)) >> 32U);
}

bool Archive::has_games_of(const std::string& name, const std::string& version) const {
  return std::ranges::any_of(
      games_, [&](const auto& item) { return version_in(item.second, name) == version; });
}

bool Archive::forget_other_versions(const std::string& name, const std::string& version) {
  const auto dropped = std::erase_if(games_, [&](const auto& item) {
    const std::string_view played = version_in(item.second, name);
    if (played.empty() || played == version) return false;
    remove(replay_of(item.second));
    return true;
  });
  if (dropped > 0) remove(log_of(name));
  return dropped > 0;
}

void Archive::begin() {
  std::string text = settings_ + '\n';
  for (const auto& [key, game] : games_) {
    text += json::to_text(game) + '\n';
    if (!game.replay.empty()) replay_bytes_ += size_or_zero(game.replay);
  }
  platform::replace_file(journal_path_, text);
  journal_.open(journal_path_, std::ios::app);
  platform::make_folder(folder_ / "replays");
  platform::make_folder(folder_ / "logs");
}

const GameResult* Archive::find(const GameResult& game) const {
  const auto found = games_.find(key_of(game));
  return found == games_.end() ? nullptr : &found->second;
}

bool Archive::has_room_for(std::size_t replay_bytes) const {
  return replay_bytes_ + replay_bytes <= most_replay_bytes;
}

const GameResult& Archive::add(GameResult game, std::string_view replay,
                               const std::vector<std::string>& output) {
  game.replay = replay.empty() ? "" : replay_of(game);
  if (!replay.empty()) {
    // Not synced, which would take longer than the game.
    std::ofstream file(game.replay);
    if (!(file << replay << std::flush)) platform::throw_errno("Cannot write " + game.replay);
    replay_bytes_ += replay.size();
  }
  for (Seat seat = 0; seat < std::ssize(output); ++seat) log(game, seat, output[seat]);
  if (!(journal_ << json::to_text(game) << '\n' << std::flush)) {
    platform::throw_errno("Cannot write " + journal_path_.string());
  }
  const std::string key = key_of(game);
  return games_[key] = std::move(game);
}

void Archive::log(const GameResult& game, Seat seat, std::string_view output) const {
  const auto failure = std::ranges::find(game.failures, seat, &Failure::seat);
  if (output.empty() && failure == game.failures.end()) return;
  const platform::Path path = log_of(game.players[seat]);
  const auto size = size_or_zero(path);
  if (size >= most_log_bytes) return;

  std::string text = std::format("== Round {}: {:n:s}\n", game.round + 1, game.players);
  if (output.size() > most_log_bytes_a_game) {
    output.remove_prefix(output.size() - most_log_bytes_a_game);
    text += "== Only the end of its output is kept.\n";
  }
  if (output.ends_with('\n')) output.remove_suffix(1);
  for (const auto line : std::views::split(output, '\n')) {
    std::string spaced(std::from_range, line);
    std::ranges::replace(spaced, '\t', ' ');
    text += printable(spaced) + '\n';
  }
  if (failure != game.failures.end()) {
    text += std::format("== {} on turn {}: {}\n", failure->kind, failure->turn,
                        failure->cause.substr(0, failure->cause.find('\n')));
  }
  if (size + text.size() >= most_log_bytes) text += "== This log is full.\n";
  std::ofstream file(path, std::ios::app);
  if (!(file << text << std::flush)) platform::throw_errno("Cannot write " + path.string());
}

}  // namespace parlor::arena
