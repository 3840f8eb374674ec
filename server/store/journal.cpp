#include "server/store/journal.hpp"

#include <utility>

#include "engine/varint.hpp"
#include "server/store/database.hpp"

namespace parlor::server {
namespace {

constexpr std::size_t sweep_after_bytes = 2 << 20;
constexpr std::size_t row_overhead = 16;
// Small slices, because every table waits for the commit that carries one.
constexpr int matches_a_slice = 8;
constexpr int rows_a_slice = 128;

}  // namespace

Journal::Journal(Database& database) : database_(database) {
  database_.query(
      "SELECT match, (SELECT offset + length(bytes) FROM steps WHERE match = tables.match"
      " ORDER BY offset DESC LIMIT 1) FROM tables",
      [&](SQLite::Statement& row) {
        open(row.getColumn(0).getInt64(), static_cast<std::size_t>(row.getColumn(1).getInt64()));
      });
  database_.query("SELECT id, entries FROM journal ORDER BY id", [&](SQLite::Statement& row) {
    last_row_ = row.getColumn(0).getInt64();
    take_up(row.getColumn(1).getString());
  });
  for (auto& [match, tail] : tails_) file(tail);
  tails_.clear();
  if (std::exchange(last_row_, 0) > 0) database_.write("DELETE FROM journal");
  database_.commit();
}

void Journal::take_up(std::string_view entries) {
  while (!entries.empty()) {
    const auto tail = tails_.find(static_cast<MatchId>(take_varint(entries)));
    const auto offset = take_varint(entries);
    const auto size = take_varint(entries);
    if (size > entries.size()) throw std::runtime_error("its journal is damaged");
    // Entries before the tail's end were filed by a sweep that did not get to drop their rows.
    if (tail != tails_.end() && offset == tail->second.offset + tail->second.bytes.size()) {
      tail->second.bytes += entries.substr(0, size);
    }
    entries.remove_prefix(size);
  }
}

std::string Journal::read(MatchId match) {
  std::string bytes;
  database_.query(
      "SELECT bytes FROM steps WHERE match = ? ORDER BY offset",
      [&](SQLite::Statement& row) { bytes += row.getColumn(0).getString(); }, match);
  return bytes;
}

Journal::Tail& Journal::open(MatchId match, std::size_t size) {
  return tails_[match] = {match, size};
}

void Journal::append(Tail& tail, std::string_view bytes) {
  append_varint(entries_, static_cast<std::uint64_t>(tail.match));
  append_varint(entries_, tail.offset + tail.bytes.size());
  append_varint(entries_, bytes.size());
  entries_ += bytes;
  tail.bytes += bytes;
}

std::size_t Journal::close(Tail& tail) {
  file(tail);
  return tails_.extract(tail.match).mapped().offset;
}

void Journal::file(Tail& tail) {
  if (tail.bytes.empty()) return;
  const auto offset = std::exchange(tail.offset, tail.offset + tail.bytes.size());
  database_.write("INSERT INTO steps VALUES (?, ?, ?)", tail.match,
                  static_cast<std::int64_t>(offset), Blob{std::exchange(tail.bytes, {})});
}

void Journal::stage() {
  if (entries_.empty()) return;
  bytes_since_sweep_ += entries_.size() + row_overhead;
  database_.write("INSERT INTO journal VALUES (?, ?)", ++last_row_, Blob{entries_});
  entries_.clear();
  sweep_a_little();
}

void Journal::sweep_a_little() {
  if (!to_file_.empty()) {
    for (int filed = 0; filed < matches_a_slice && !to_file_.empty(); ++filed) {
      const auto tail = tails_.find(to_file_.back());
      if (tail != tails_.end()) file(tail->second);
      to_file_.pop_back();
    }
  } else if (swept_row_ < sweep_end_) {
    swept_row_ = std::min(swept_row_ + rows_a_slice, sweep_end_);
    database_.write("DELETE FROM journal WHERE id <= ?", swept_row_);
  } else if (bytes_since_sweep_ > sweep_after_bytes) {
    bytes_since_sweep_ = 0;
    sweep_end_ = last_row_;
    for (const auto& [match, tail] : tails_) {
      if (!tail.bytes.empty()) to_file_.push_back(match);
    }
  }
}

}  // namespace parlor::server
