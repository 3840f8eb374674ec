// Flags and settings, declared once. CLI11 is slow to compile, so it stays behind this class.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace parlor::platform {

namespace exit_code {
inline constexpr int failure = 1;
inline constexpr int usage = 2;
inline constexpr int in_use =
    75;  // EX_TEMPFAIL: another server has the data directory or the leaderboards.
}  // namespace exit_code

// Makes a program exit with `in_use`.
struct InUse : std::runtime_error {
  using runtime_error::runtime_error;
};

std::string version();

// Runs a program's body. An exception becomes one line on standard error and a failure.
int run_program(const std::string& name, const std::function<int()>& body);

class CommandLine {
 public:
  // `examples` ends the help: lines indented by two, each with its newline.
  // Every program also gets --help and --version.
  CommandLine(const std::string& program, const std::string& summary, std::string examples);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  // `names` is like "-l,--log-file", or a bare word for an operand. `what` is like "FILE".
  // A variable's present value is the default, and the help shows it.
  void flag(const std::string& names, bool& value, const std::string& help);
  void text(const std::string& names, const std::string& what, std::string& value,
            const std::string& help);
  // A file or a folder. No shell expands a ~ after = or in the settings, so this does.
  void path(const std::string& names, const std::string& what, std::string& value,
            const std::string& help);
  // May be given several times.
  void list(const std::string& names, const std::string& what, std::vector<std::string>& values,
            const std::string& help);
  // Takes two values, and may be given several times.
  void pairs(const std::string& names, const std::string& what,
             std::vector<std::pair<std::string, std::string>>& values, const std::string& help);
  // In any letter case. `value` gets the spelling in `choices`.
  void choice(const std::string& names, const std::string& what, std::string& value,
              const std::vector<std::string>& choices, const std::string& help);
  void number(const std::string& names, int& value, int min, int max, const std::string& help);
  void number(const std::string& names, double& value, double min, double max,
              const std::string& help);

  // --config FILE: `name = value` lines for the other options, which flags override.
  // `fallback` is read when the flag is not given, if it exists.
  void settings_file(const std::string& fallback, const std::string& help);

  // The exit code if the program should stop now: after the help, the version or a usage error.
  std::optional<int> parse(int argc, const char* const* argv);
  bool given(const std::string& name) const;
  // The part of parse() that reads the settings file. It throws what is wrong.
  void read_settings();

 private:
  std::string help() const;

  std::unique_ptr<CLI::App> app_;
  std::string examples_;
  std::string settings_path_;
};

}  // namespace parlor::platform
