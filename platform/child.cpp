#include "platform/child.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include "platform/system.hpp"

extern char** environ;  // macOS has no header for it.

namespace parlor::platform {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

struct Pipe {
  Descriptor read;
  Descriptor write;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw_errno("Cannot start a program");
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (auto& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> our_environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> all;
  for (char** entry = environ; *entry != nullptr; ++entry) all.emplace_back(*entry);
  for (const auto& change : changes) {
    const std::string name = change.substr(0, change.find('=') + 1);
    std::erase_if(all, [&](const std::string& entry) { return entry.starts_with(name); });
    all.push_back(change);
  }
  return all;
}

void reap(int pid) {
  while (::waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

int spawn(const Launch& launch, int input, int output) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  const int flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                    inherit_only_standard_streams(actions);

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, static_cast<short>(flags));
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);

  auto command = launch.command;
  auto variables = our_environment_with(launch.environment);
  pid_t pid = -1;
  const int error = ::posix_spawnp(&pid, command.at(0).c_str(), &actions, &attributes,
                                   pointers_to(command).data(), pointers_to(variables).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_errno("Cannot start " + command[0], error);
  return pid;
}

Child::Child(const Launch& launch) {
  Pipe in = open_pipe();
  Pipe out = launch.output == Output::capture
                 ? open_pipe()
                 : Pipe{{}, Descriptor(::open("/dev/null", O_WRONLY | O_CLOEXEC))};
  pid_ = spawn(launch, in.read.get(), out.write.get());
  input_ = std::move(in.write);
  output_ = std::move(out.read);
}

Child::~Child() {
  if (exit_code_ || released_) return;
  ::kill(-pid_, SIGKILL);
  reap(pid_);
}

void Child::release() {
  input_ = {};
  output_ = {};
  // Somebody has to collect its exit, or it would stay a zombie for as long as we run.
  if (!exit_code_) std::thread(reap, pid_).detach();
  released_ = true;
}

void Child::signal(int number) const {
  if (!exit_code_) ::kill(pid_, number);
}

std::optional<std::string> Child::read_line(milliseconds patience) {
  const auto deadline = steady_clock::now() + patience;
  while (!unread_.contains('\n')) {
    const auto left = std::chrono::ceil<milliseconds>(deadline - steady_clock::now()).count();
    pollfd readable{output_.get(), POLLIN, 0};
    const int ready = ::poll(&readable, 1, left > 0 ? static_cast<int>(left) : 0);
    if (ready < 0 && errno == EINTR) continue;
    std::array<char, 4096> block{};
    const auto size = ready > 0 ? ::read(output_.get(), block.data(), block.size()) : 0;
    if (size <= 0) return std::nullopt;
    unread_.append(block.data(), static_cast<std::size_t>(size));
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

std::optional<int> Child::wait(milliseconds patience) {
  const auto deadline = steady_clock::now() + patience;
  while (!exit_code_) {
    int status = 0;
    if (::waitpid(pid_, &status, WNOHANG) == pid_) {
      exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    } else if (steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(milliseconds(1));
    }
  }
  return exit_code_;
}

}  // namespace parlor::platform
