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

void print_sentence(const std::string& sentence) { print_pieces(words_in(sentence), ""); }

}  // namespace parlor::server
