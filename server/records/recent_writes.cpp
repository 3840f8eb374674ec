#include "server/records/recent_writes.hpp"

#include <algorithm>
#include <unordered_map>

#include "protocol/text.hpp"

namespace parlor::server {
namespace {

bool could_be_edit_of(const RecentWrite& version, const Standings& file) {
  if (!version.sample) return false;
  const auto in_file = [&](const std::string& name) { return file.find(name).has_value(); };
  return version.sample->empty() || std::ranges::any_of(*version.sample, in_file);
}

}  // namespace

// Goes back a write at a time, keeping count of the rows that match. A tie goes to the newer.
std::size_t count_missing(const RecentWrites& writes, const Standings& file) {
  std::unordered_map<std::string, bool> matches;
  int gain = 0;
  int best_gain = 0;
  std::size_t missing = 0;
  for (std::size_t back = 1; back <= writes.size(); ++back) {
    const RecentWrite& write = writes[writes.size() - back];
    for (const Change& change : write.changes) {
      const auto row = file.find(change.name);
      const Tally after = change.before.value_or(Tally{}) + change.added;
      bool& matched = matches.try_emplace(name_key(change.name), row == after).first->second;
      gain += int{row == change.before} - int{matched};
      matched = row == change.before;
    }
    if (gain > best_gain && could_be_edit_of(write, file)) {
      best_gain = gain;
      missing = back;
    }
  }
  return missing;
}

void forget_old(RecentWrites& writes, std::int64_t time) {
  constexpr std::size_t max_changes = 2000;
  std::size_t changes = 0;
  auto first = writes.end();
  for (; first != writes.begin(); --first) {
    changes += first[-1].changes.size();
    if (changes > max_changes || first[-1].time < time - edit_window.count()) break;
  }
  writes.erase(writes.begin(), first);
}

}  // namespace parlor::server
