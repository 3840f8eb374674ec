#include "tests/tui/terminal.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <format>
#include <fstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <vterm.h>

namespace parlor::test {
namespace {

// In a child: makes `device` the controlling terminal and the standard streams, and runs `words`.
[[noreturn]] void run_on(int device, const Path& folder, const std::vector<char*>& words) {
  ::setsid();
  ::ioctl(device, TIOCSCTTY, 0);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(device, stream);
  for (const int number : {SIGINT, SIGHUP, SIGTSTP, SIGPIPE}) std::signal(number, SIG_DFL);
  if (::chdir(folder.c_str()) == 0) ::execvp(words.front(), words.data());
  ::_exit(127);
}

}  // namespace

Terminal::Terminal(const Scratch& home, const std::vector<std::string>& command,
                   const std::vector<std::string>& settings, int columns, int rows)
    : master_(::posix_openpt(O_RDWR | O_NOCTTY)), emulator_(vterm_new(rows, columns), vterm_free) {
  if (!master_ || ::grantpt(master_.get()) != 0 || ::unlockpt(master_.get()) != 0) {
    platform::throw_errno("Cannot open a pseudo-terminal");
  }
  std::error_code ignored;
  std::filesystem::create_directories(home / "state/parlor/rules-seen", ignored);
  for (const char* game : {"tankwar", "chutes", "zapper"})
    std::ofstream(home / "state/parlor/rules-seen" / game).close();
  ::fcntl(master_.get(), F_SETFD, FD_CLOEXEC);
  device_ = platform::Descriptor(::open(::ptsname(master_.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));

  static const VTermScreenCallbacks callbacks = [] {
    VTermScreenCallbacks all{};
    all.settermprop = [](VTermProp property, VTermValue* value, void* user) {
      auto* self = static_cast<Terminal*>(user);
      if (property == VTERM_PROP_ALTSCREEN) self->alternate_screen_ = value->boolean != 0;
      if (property == VTERM_PROP_CURSORVISIBLE) self->cursor_visible_ = value->boolean != 0;
      return 1;
    };
    return all;
  }();
  vterm_set_utf8(emulator_.get(), 1);
  VTermScreen* shown = vterm_obtain_screen(emulator_.get());
  vterm_screen_set_callbacks(shown, &callbacks, this);
  vterm_screen_enable_altscreen(shown, 1);
  vterm_screen_reset(shown, 1);
  resize(columns, rows);

  std::vector<std::string> words{"env",           "-u", "NO_COLOR", "-u",
                                 "LINES",         "-u", "COLUMNS",  "TERM=xterm-256color",
                                 "LC_ALL=C.UTF-8"};
  for (const auto& more : {home.environment(), settings, command})
    words.insert(words.end(), more.begin(), more.end());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
  pid_ = ::fork();
  if (pid_ < 0) platform::throw_errno("Cannot start " + command.front());
  if (pid_ == 0) run_on(device_.get(), home.path(), pointers);
}

Terminal::~Terminal() {
  if (exit_code_) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void Terminal::type(std::string_view bytes) {
  if (::write(master_.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
    platform::throw_errno("Cannot type");
}

void Terminal::resize(int columns, int rows) {
  vterm_set_size(emulator_.get(), rows, columns);
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
  ::ioctl(master_.get(), TIOCSWINSZ, &size);
}

void Terminal::signal(int number) const {
  if (!exit_code_) ::kill(pid_, number);
}

bool Terminal::read(std::chrono::milliseconds limit) {
  const std::size_t before = output_.size();
  pollfd readable{master_.get(), POLLIN, 0};
  for (auto wait_for = limit; ::poll(&readable, 1, static_cast<int>(wait_for.count())) > 0;
       wait_for = 0ms) {
    std::array<char, 65536> block{};
    const auto size = ::read(master_.get(), block.data(), block.size());
    if (size <= 0) break;
    output_.append(block.data(), static_cast<std::size_t>(size));
  }
  feed();
  return output_.size() > before;
}

// A frame at a time, and none before all of it has come.
void Terminal::feed() {
  constexpr std::string_view frame_start = "\033[?2026h";
  constexpr std::string_view frame_end = "\033[?2026l";
  const auto feed_to = [&](std::size_t end) {
    vterm_input_write(emulator_.get(), output_.data() + fed_, end - fed_);
    fed_ = end;
  };
  for (std::size_t end = 0; (end = output_.find(frame_end, fed_)) != std::string::npos;) {
    feed_to(end + frame_end.size());
    if (awaited_ && shows(*awaited_)) awaited_.reset();
  }
  std::size_t whole = std::min(output_.size(), output_.find(frame_start, fed_));
  // Some versions of libvterm garble a character that comes in two parts.
  while (whole > fed_ && (static_cast<unsigned char>(output_[whole - 1]) & 0x80U) != 0) --whole;
  feed_to(whole);
}

bool Terminal::until(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (read(); !condition(); read(10ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
  }
  return true;
}

void Terminal::expect(std::string_view text) {
  if (!until([&] { return shows(text); }))
    throw std::runtime_error("No \"" + std::string(text) + "\" on:\n" + screen());
}

void Terminal::expect_gone(std::string_view text) {
  if (!until([&] { return !shows(text); }))
    throw std::runtime_error("Still \"" + std::string(text) + "\" on:\n" + screen());
}

void Terminal::expect_to_pass(std::string_view text) {
  awaited_ = text;
  if (!until([&] { return !awaited_; }))
    throw std::runtime_error(std::format("Never \"{}\" before:\n{}", text, screen()));
  expect_gone(text);
}

std::optional<int> Terminal::wait(std::chrono::milliseconds limit) {
  until(
      [&] {
        int status = 0;
        if (!exit_code_ && ::waitpid(pid_, &status, WNOHANG) == pid_) {
          exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
        return exit_code_.has_value();
      },
      limit);
  while (read()) {
  }
  return exit_code_;
}

std::string Terminal::screen() const {
  int rows = 0;
  int columns = 0;
  vterm_get_size(emulator_.get(), &rows, &columns);
  std::string text(static_cast<std::size_t>(rows * (columns * 8 + 1)), '\0');
  text.resize(vterm_screen_get_text(vterm_obtain_screen(emulator_.get()), text.data(), text.size(),
                                    {0, rows, 0, columns}));
  // Whether a line ends in spaces or in erased cells makes no difference to the eye.
  std::string trimmed;
  for (const char byte : text + '\n') {
    while (byte == '\n' && trimmed.ends_with(' ')) trimmed.pop_back();
    trimmed += byte;
  }
  return trimmed;
}

std::string Terminal::picture(bool light) const {
  constexpr int dots = 6;  // Across a cell, which is twice as high.
  int rows = 0;
  int columns = 0;
  vterm_get_size(emulator_.get(), &rows, &columns);
  const VTermScreen* screen = vterm_obtain_screen(emulator_.get());
  std::string image =
      "P5 " + std::to_string(columns * dots) + " " + std::to_string(2 * rows * dots) + " 255\n";
  for (int half = 0; half < 2 * rows; ++half) {
    std::string line;
    for (int column = 0; column < columns; ++column) {
      VTermScreenCell cell{};
      vterm_screen_get_cell(screen, {half / 2, column}, &cell);
      const bool inked = cell.chars[0] == U'█' || cell.chars[0] == (half % 2 == 0 ? U'▀' : U'▄');
      VTermColor colour = inked ? cell.fg : cell.bg;
      const bool is_own = VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour);
      vterm_screen_convert_color_to_rgb(screen, &colour);
      line.append(dots, static_cast<char>(!is_own ? colour.rgb.green : inked == light ? 0 : 255));
    }
    for (int dot = 0; dot < dots; ++dot) image += line;
  }
  return image;
}

bool Terminal::marks_pastes() const {
  const auto last = output_.rfind("\033[?2004");
  return last != std::string::npos && output_.compare(last, 8, "\033[?2004h") == 0;
}

bool Terminal::is_restored(std::chrono::milliseconds limit) {
  const auto restored = [&] {
    termios modes{};
    ::tcgetattr(master_.get(), &modes);
    constexpr tcflag_t cooked = ECHO | ICANON;
    return !alternate_screen_ && cursor_visible_ && !marks_pastes() &&
           (modes.c_lflag & cooked) == cooked;
  };
  return until(restored, limit);
}

}  // namespace parlor::test
