// What other processes are doing, as far as /proc tells. Without it they seem not to exist.
#pragma once

#include <cstdint>
#include <vector>

namespace parlor::platform {

struct Process {
  int pid = 0;
  int parent = 0;
  std::int64_t resident_bytes = 0;
};

// A quick search skips the numbers given out before the ancestor's. It can miss a process only
// if they have since gone all the way round.
enum class Search : std::uint8_t { quick, thorough };
// Parents come before their children.
std::vector<Process> descendants_of(int ancestor, Search search);

// Whether that process is seen to hold the other end of our TCP connection over loopback.
bool holds_other_end(int pid, int socket);

}  // namespace parlor::platform
