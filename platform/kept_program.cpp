#include "platform/kept_program.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "platform/processes.hpp"
#include "platform/system.hpp"

namespace parlor::platform {
namespace {

// The keeper's standard input is its line to us, and its standard output is the program's.
constexpr int keeper_line = STDIN_FILENO;
constexpr int ms_between_checks = 50;

int keeper_alarm = -1;  // Set only in a keeper.

void tell_owner(const auto& news) {
  [[maybe_unused]] const auto ignored = ::write(keeper_line, &news, sizeof news);
}

// Collects those who have ended, and says whether any child is left.
bool collect_children(int& first) {
  for (;;) {
    int status = 0;
    const int pid = ::waitpid(-1, &status, WNOHANG);
    if (pid <= 0) return pid == 0;
    if (pid != first) continue;
    first = -1;
    tell_owner(WIFEXITED(status) ? Ending{Ending::How::exited, WEXITSTATUS(status)}
                                 : Ending{Ending::How::signalled, WTERMSIG(status)});
  }
}

std::optional<Ending> excess_over(const Allowance& allowance) {
  const auto all = descendants_of(::getpid(), Search::quick);
  if (std::ssize(all) > allowance.processes) return Ending{Ending::How::processes};
  std::int64_t bytes = 0;
  for (const Process& process : all) bytes += process.resident_bytes;
  if (bytes > allowance.resident_bytes) return Ending{Ending::How::memory};
  return std::nullopt;
}

// Waits for a child to end, for the line to close, or for the time to pass. False if it closed.
bool doze(int alarm, int line, int ms) {
  std::array<pollfd, 2> watched{{{alarm, POLLIN, 0}, {line, POLLIN, 0}}};
  ::poll(watched.data(), watched.size(), ms);
  std::array<char, 256> rings{};
  [[maybe_unused]] const auto ignored = ::read(alarm, rings.data(), rings.size());
  return watched[1].revents == 0;
}

void kill_descendants(int group, int first, int alarm) {
  if (!collect_children(first)) return;
  ::kill(-group, SIGKILL);
  // It gives up only on what it may not kill, such as a program that became another user.
  for (int futile = 0; futile < 20;) {
    doze(alarm, -1, 25);  // Usually the group was all, and the search is spared.
    if (!collect_children(first)) return;
    ++futile;
    for (const Process& process : descendants_of(::getpid(), Search::thorough)) {
      ::kill(-process.pid, SIGKILL);  // A group dies at once, however fast it forks.
      if (::kill(process.pid, SIGKILL) == 0 && process.parent == ::getpid()) futile = 0;
    }
  }
}

// Returns a pipe that becomes readable when a child ends.
int listen_for_children() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw_errno("Cannot start a program");
  for (const int end : ends) ::fcntl(end, F_SETFL, O_NONBLOCK);
  keeper_alarm = ends[1];
  std::signal(SIGCHLD, [](int) {
    const int saved = errno;
    [[maybe_unused]] const auto ignored = ::write(keeper_alarm, "", 1);
    errno = saved;
  });
  return ends[0];
}

void keep(const Launch& launch, const std::filesystem::path& folder, const Allowance& allowance) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) std::signal(number, SIG_IGN);
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  const int alarm = listen_for_children();
  // Its input never ends, as for any child, so that `--lifeline` does not stop it.
  std::array<int, 2> input{};
  if (::pipe(input.data()) != 0) throw_errno("Cannot start a program");
  if (!folder.empty() && ::chdir(folder.c_str()) != 0) throw_errno("No folder");
  const int group = spawn(launch, input[0], STDOUT_FILENO);
  tell_owner(group);

  int first = group;
  using Clock = std::chrono::steady_clock;
  for (auto checked = Clock::now(); doze(alarm, keeper_line, ms_between_checks);) {
    collect_children(first);
    if (Clock::now() - checked < std::chrono::milliseconds(ms_between_checks)) continue;
    checked = Clock::now();
    if (const auto excess = excess_over(allowance)) {
      tell_owner(*excess);
      break;
    }
  }
  kill_descendants(group, first, alarm);
}

[[noreturn]] void run_keeper(const Launch& launch, const std::filesystem::path& folder,
                             const Allowance& allowance, int line, int output) {
  ::setsid();
  ::dup2(line, keeper_line);
  ::dup2(output, STDOUT_FILENO);
  ::dup2(output, STDERR_FILENO);
  become_keeper();
  try {
    keep(launch, folder, allowance);
  } catch (const std::system_error& error) {
    tell_owner(-1);
    tell_owner(Ending{Ending::How::not_started, error.code().value()});
  } catch (...) {
    ::_exit(1);  // The stack above is a copy of the owner's, and must not unwind.
  }
  ::_exit(0);
}

bool hear_keeper(int line, auto& news) {
  for (;;) {
    const auto size = ::recv(line, &news, sizeof news, MSG_WAITALL);
    if (size >= 0 || errno != EINTR) return size == sizeof news;
  }
}

}  // namespace

KeptProgram::KeptProgram(const Launch& launch, const std::filesystem::path& folder,
                         const Allowance& allowance) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw_errno("Cannot start a program");
  }
  line_ = Descriptor(ends[0]);
  {
    const Descriptor far_end(ends[1]);
    if (::pipe(ends.data()) != 0) throw_errno("Cannot start a program");
    output_ = Descriptor(ends[0]);
    const Descriptor write_end(ends[1]);
    ::fcntl(output_.get(), F_SETFL, O_NONBLOCK);
    keeper_ = ::fork();
    if (keeper_ < 0) throw_errno("Cannot start a program");
    if (keeper_ == 0) run_keeper(launch, folder, allowance, far_end.get(), write_end.get());
  }
  hear_keeper(line_.get(), first_);
}

KeptProgram::~KeptProgram() { finish(); }

Ending KeptProgram::take_ending() {
  Ending ending;
  if (hear_keeper(line_.get(), ending)) return ending;
  // Somebody has killed the keeper, so this is all that can still be done.
  if (first_ > 0) ::kill(-std::exchange(first_, -1), SIGKILL);
  return {Ending::How::signalled, SIGKILL};
}

bool KeptProgram::is_impostor(int socket) const {
  const auto holds = [&](const Process& process) { return holds_other_end(process.pid, socket); };
  if (holds({first_})) return false;
  if (std::ranges::any_of(descendants_of(keeper_, Search::quick), holds)) return false;
  if (std::ranges::any_of(descendants_of(::getpid(), Search::thorough), holds)) {
    return std::ranges::none_of(descendants_of(keeper_, Search::thorough), holds);
  }
  // It may be in a container, which is no descendant of ours.
  return peer_has_closed(socket);
}

void KeptProgram::dismiss() { ::shutdown(line_.get(), SHUT_WR); }

void KeptProgram::finish() {
  if (keeper_ < 0) return;
  dismiss();
  ::kill(keeper_, SIGCONT);
  while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  keeper_ = -1;
}

}  // namespace parlor::platform
