#include "client/script/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <initializer_list>

namespace parlor::script {
namespace {

std::atomic<int> noted_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    ::sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = [](int caught) { noted_signal = caught; };
    action.sa_flags = 0;
    ::sigaction(number, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (noted_signal != 0) throw Interrupted();
}

void die_if_interrupted() {
  if (noted_signal == 0) return;
  std::fflush(stdout);
  std::signal(noted_signal, SIG_DFL);
  std::raise(noted_signal);
}

}  // namespace parlor::script
