#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.hpp"

namespace parlor::platform {

enum class Output : std::uint8_t { discard, capture };

struct Launch {
  std::vector<std::string> command;        // The program, found on PATH, and its arguments.
  std::vector<std::string> environment{};  // NAME=VALUE, on top of ours. Secrets go here.
  Output output = Output::discard;         // Standard output and error together.
};

// Starts it in a process group of its own, on these two descriptors, and returns its id.
int spawn(const Launch& launch, int input, int output);

// A child process in a process group of its own, so that the terminal's Ctrl-C and Ctrl-Z do not
// reach it. Its standard input is a pipe that closes when we die, however we die: our programs
// take `--lifeline` to exit then. The destructor kills the group if the child still runs and has
// not been released.
class Child {
 public:
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int pid() const { return pid_; }
  int input() const { return input_.get(); }
  int output() const { return output_.get(); }
  void close_input() { input_ = {}; }
  void signal(int number) const;

  // The next line of captured output. Nothing at its end, or if the time runs out.
  std::optional<std::string> read_line(std::chrono::milliseconds patience);
  // The exit code, or 128 plus the signal that ended it. Nothing if it still runs.
  std::optional<int> wait(std::chrono::milliseconds patience);
  // Closes its pipes and lets it run on, past our own exit too. Nothing else may be called after.
  void release();

 private:
  int pid_ = -1;
  std::optional<int> exit_code_;
  bool released_ = false;
  Descriptor input_;
  Descriptor output_;
  std::string unread_;
};

}  // namespace parlor::platform
