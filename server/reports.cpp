#include "server/reports.hpp"

#include <chrono>
#include <format>
#include <print>
#include <sstream>

#include "protocol/sign_in.hpp"
#include "protocol/text.hpp"

namespace parlor::server {
namespace {

// Breaks lines only between pieces. No text takes more columns than it has bytes, and a name,
// which takes 64 at most, fits on a line of its own.
void print_pieces(const std::vector<std::string>& pieces, std::string_view indent) {
  constexpr std::size_t width = 79;
  std::string line;
  for (const std::string& piece : pieces) {
    if (!line.empty() && line.size() + 1 + piece.size() > width) {
      std::print("{}\n", std::exchange(line, std::string(indent)));
    } else if (!line.empty()) {
      line += ' ';
    }
    line += printable(piece);
  }
  std::print("{}\n", line);
}

std::vector<std::string> words_in(const std::string& sentence) {
  std::istringstream text(sentence);
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  return words;
}

std::string or_dash(const std::string& text) { return text.empty() ? "-" : text; }

void print_rows(std::string_view heading, const std::vector<reply::RosterRow>& rows) {
  if (rows.empty()) return;
  std::print("{} ({})\n", heading, rows.size());
  constexpr std::string_view columns = "  {:<6}  {:<5}  {:<15}  {:<5} ";
  std::print("{} NAME\n", std::format(columns, "DEVICE", "TABLE", "ADDRESS", "NOTE"));
  for (const reply::RosterRow& row : rows) {
    std::string note = row.bot ? "bot" : "";
    if (row.muted) note = "muted";
    if (row.owner) note = "host";
    print_pieces({std::format(columns, or_dash(row.device), or_dash(row.table),
                              or_dash(row.address), or_dash(note)),
                  row.name},
                 "    ");
  }
}

}  // namespace

void print_status(const reply::Status& status, const Contact& contact) {
  const auto minutes = status.uptime_seconds / 60;
  std::print("Parlor {} on port {}, up {} h {} min\n", printable(status.version),
             contact.address.port, minutes / 60, minutes % 60);
  std::print("fingerprint     {}\n", sign_in::short_fingerprint(contact.fingerprint));
  std::print("tables          {} ({} playing)\n", status.tables, status.playing);
  std::print("players         {} seated, {} connected\n", status.players, status.connections);
  std::print("turns a second  {:.1f}\n", status.turns_per_second);
  std::print("memory          {:.1f} MiB\n", static_cast<double>(status.memory_bytes) / (1 << 20));
}

void print_roster(const reply::Roster& roster) {
  if (roster.rows.empty()) std::print("Nobody is connected.\n");
  print_rows("Connected", roster.rows);
  print_rows("Waiting for approval", roster.waiting);
  print_rows(std::ssize(roster.banned) < max_page ? "Banned" : "Banned most lately", roster.banned);
}

void print_games(const reply::Player& player) {
  std::print("{}: ", title_of(player.game));
  if (const auto& row = player.rating) {
    std::print("rated {}{}, rank {}\n", row->rating, row->unsure ? " (unsure)" : "", row->rank);
  } else {
    std::print("{}\n", player.recent.empty() ? "no games" : "not rated");
  }
  if (player.recent.empty()) return;
  constexpr std::string_view columns = "  {:>7}  {:<16}  {:>6} ";
  std::print("{} RESULT\n", std::format(columns, "NUMBER", "FINISHED (UTC)", "CHANGE"));
  for (const reply::PastGame& game : player.recent) {
    const std::chrono::sys_seconds time{std::chrono::seconds(game.finished_at)};
    const std::string change = game.change ? std::format("{:+}", *game.change) : "-";
    auto pieces = words_in(game.text);
    pieces.insert(pieces.begin(), std::format(columns, game.result, std::format("{:%F %R}", time),
                                              game.struck ? "struck" : change));
    print_pieces(pieces, "           ");
  }
}

void print_tournaments(const reply::Tournaments& list) {
  if (list.rows.empty()) std::print("There are no tournaments.\n");
  for (const reply::TournamentRow& row : list.rows) {
    print_sentence(
        std::format("{} {}, {} entered. {}.", row.code, row.title, row.entrants, row.progress));
  }
  if (list.total > std::ssize(list.rows)) {
    std::print("{} more are not shown.\n", list.total - std::ssize(list.rows));
  }
}

void print_standings(const reply::Tournament& tournament) {
  print_sentence(std::format("{} {}. {}.", tournament.code, tournament.title, tournament.progress));
  print_sentence(tournament.terms + ".");
  if (tournament.standings.empty()) return std::print("Nobody has entered yet.\n");
  if (tournament.minutes_left > 0) std::print("About {} min to play.\n", tournament.minutes_left);
  std::print("\nRANK  POINTS  PLAYED  WINS  TIEBREAK  STATUS   NAME\n");
  for (const reply::EntrantRow& row : tournament.standings) {
    std::vector pieces{
        std::format("{:>4}  {:>6.2f}  {:>6}  {:>4}  {:>8.2f}  {:<8}", row.rank, row.points,
                    row.played, row.wins, row.tiebreak, std::string_view(row.status)),
        row.name};
    if (!row.why.empty()) pieces.push_back(std::format("({})", row.why));
    print_pieces(pieces, "      ");
  }
  if (!tournament.live.empty()) std::print("\nBeing played\n");
  for (const reply::TournamentGame& game : tournament.live) {
    print_sentence(std::format("{} {}", game.match, game.text));
  }
}

void print_sentence(const std::string& sentence) { print_pieces(words_in(sentence), ""); }

}  // namespace parlor::server
