#pragma once

#include <algorithm>
#include <ctime>
#include <format>
#include <fstream>
#include <print>

#include "tests/support/peer.hpp"

namespace parlor::test {

using Time = std::chrono::steady_clock;

inline double in_ms(Time::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

inline Time::duration time_of(const std::function<void()>& action) {
  const auto began = Time::now();
  action();
  return Time::now() - began;
}

class Samples {
 public:
  void add(Time::duration time) { all_.push_back(in_ms(time)); }

  std::string summary() {
    if (all_.empty()) return "no samples";
    std::ranges::sort(all_);
    return std::format("median {:.2f} ms, p99 {:.2f} ms, worst {:.2f} ms of {}",
                       all_[all_.size() / 2], all_[all_.size() * 99 / 100], all_.back(),
                       all_.size());
  }

 private:
  std::vector<double> all_;
};

inline double cpu_seconds(int pid) {
  clockid_t clock{};
  timespec used{};
  ::clock_getcpuclockid(pid, &clock);
  ::clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

inline double resident_mib(int pid) {
  double size = 0;
  double pages = 0;
  std::ifstream(std::format("/proc/{}/statm", pid)) >> size >> pages;
  return pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / (1 << 20);
}

inline void report(const std::string& what, const std::string& figure) {
  std::print("  {:<38}{}\n", what, figure);
  std::fflush(stdout);
}

inline void report(const std::string& what, Time::duration time) {
  report(what, std::format("{:.1f} ms", in_ms(time)));
}

// Kills the server, and reports how long it takes to start after that and after a stop. It is left
// running.
void report_starts(Server& server, const std::string& first = "start after a kill");

// Each returns false if something went wrong that is not a matter of speed.
bool bench_turns();
bool bench_visits();
bool bench_crowd();
bool bench_spectators();
bool bench_lobby();
bool bench_sign_ins();
bool bench_people();
bool bench_tournament();
bool bench_eight_tanks();
bool bench_classroom();
bool bench_history();
bool bench_leaderboards();
bool bench_ratings();
bool bench_many_ratings();
bool bench_migration();
bool bench_recovery();
bool bench_replays();
bool bench_pairing();
bool bench_client();
bool soak();

}  // namespace parlor::test
