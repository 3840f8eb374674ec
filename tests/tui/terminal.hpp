// A program in a pseudo-terminal, and the screen that a person would see there.
#pragma once

#include "tests/support/sandbox.hpp"

struct VTerm;

namespace parlor::test {

// What a terminal sends for each.
namespace keys {
inline const std::string up = "\033OA";
inline const std::string down = "\033OB";
inline const std::string right = "\033OC";
inline const std::string left = "\033OD";
inline const std::string home = "\033OH";
inline const std::string end = "\033OF";
inline const std::string enter = "\r";
inline const std::string escape = "\033";
inline const std::string control_c = "\003";
inline const std::string control_y = "\031";
inline const std::string control_z = "\032";
inline std::string pasted(const std::string& text) { return "\033[200~" + text + "\033[201~"; }
}  // namespace keys

class Terminal {
 public:
  // The program gets `home`, TERM=xterm-256color and UTF-8, and then any NAME=VALUE of `settings`.
  // Its user has seen the rules of every game.
  Terminal(const Scratch& home, const std::vector<std::string>& command,
           const std::vector<std::string>& settings = {}, int columns = 80, int rows = 24);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  // Kills the program if it still runs.
  ~Terminal();

  int pid() const { return pid_; }
  void type(std::string_view bytes);
  void resize(int columns, int rows);
  void signal(int number) const;

  // Takes in what the program has written, waiting that long for it. Says whether there was any.
  bool read(std::chrono::milliseconds limit = 0ms);
  // Reads until `condition` holds, and says whether it came to.
  bool until(const std::function<bool()>& condition, std::chrono::milliseconds limit = patience);
  // Each throws, quoting the screen, if it does not come to pass.
  void expect(std::string_view text);
  void expect_gone(std::string_view text);
  // For what goes away by itself. Every frame since the last read counts, however brief.
  void expect_to_pass(std::string_view text);
  // The exit code, or 128 plus the signal that ended it. Nothing if it goes on running.
  std::optional<int> wait(std::chrono::milliseconds limit = patience);

  // As of the last read.
  std::string screen() const;
  bool shows(std::string_view text) const { return screen().contains(text); }
  // A PGM image of its blocks and backgrounds, as a light or a dark terminal shows them.
  std::string picture(bool light) const;
  // All that the program has written.
  const std::string& output() const { return output_; }
  bool marks_pastes() const;
  // Waits until a shell could use it, and says whether it came to: the main screen, a cursor, echo
  // and line editing, and pastes that are not marked.
  bool is_restored(std::chrono::milliseconds limit = patience);

 private:
  void feed();

  platform::Descriptor master_;
  // If the program's were the last to close, Linux could report the end before its last output.
  platform::Descriptor device_;
  std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
  int pid_ = -1;
  std::optional<int> exit_code_;
  std::string output_;
  std::size_t fed_ = 0;  // How much of it the emulator has had.
  std::optional<std::string> awaited_;
  bool alternate_screen_ = false;
  bool cursor_visible_ = true;
};

}  // namespace parlor::test
