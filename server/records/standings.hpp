// One game's leaderboard, and its CSV.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "protocol/server_messages.hpp"

namespace parlor::server {

struct Tally {
  int won = 0;
  int played = 0;

  Tally operator+(Tally other) const;
  bool operator==(const Tally&) const = default;
};

class Standings {
 public:
  // Throws a Refusal that names the line.
  static Standings from_csv(std::string_view text);
  // `as_of` is the stamp of the newest result that they count.
  std::string to_csv(const std::string& as_of) const;

  // Those that the file bore, each once. The host may have mixed rows from several copies.
  const std::vector<std::string>& stamps() const { return stamps_; }
  bool empty() const { return entries_.empty(); }

  std::optional<Tally> find(const std::string& name) const;
  void add(const std::string& name, Tally tally);
  // Into any row that has the new name already. False if there is no such row.
  bool rename(const std::string& from, const std::string& to);
  // Leaves out those who have played nothing. `game` is left to the caller.
  reply::Leaderboard page(const request::Page& page, const std::string& asker) const;

 private:
  struct Entry {
    std::string name;
    std::string key;
    Tally tally;
    std::vector<std::string> notes;  // The host's own columns.
  };
  class Reader;
  Entry& entry_for(const std::string& name);
  std::vector<const Entry*> ranked(std::size_t count) const;
  static bool ranks_above(const Entry* a, const Entry* b);

  std::vector<Entry> entries_;
  boost::unordered_flat_map<std::string, std::size_t> index_;
  std::vector<std::string> note_titles_;
  std::vector<std::string> stamps_;
  bool had_byte_order_mark_ = false;
};

}  // namespace parlor::server
