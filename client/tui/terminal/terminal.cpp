#include "client/tui/terminal/terminal.hpp"

#include <clocale>
#include <csignal>
#include <cwchar>
#include <stdexcept>

#include <langinfo.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "platform/system.hpp"
#include "protocol/text.hpp"

#define NCURSES_NOMACROS 1
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace parlor::tui {
namespace {

constexpr Size largest_drawn{500, 200};

// The nearest of the eight basic colours. Greys become the terminal's own, which always reads.
Colour basic_colour(Colour full) {
  if (full < 16 || full > 231) return colour::terminal;
  const std::array<int, 3> rgb{(full - 16) / 36, (full - 16) / 6 % 6, (full - 16) % 6};
  const int brightest = std::max({rgb[0], rgb[1], rgb[2]});
  int basic = 0;
  for (int channel = 0; channel < 3; ++channel) {
    if (2 * rgb[channel] > brightest) basic |= 1 << channel;
  }
  return basic == COLOR_BLACK || basic == COLOR_WHITE ? colour::terminal
                                                      : static_cast<Colour>(basic);
}

// Safe in a signal handler. A terminal that does not know a mode ignores it.
void set_mode(std::string_view request) {
  [[maybe_unused]] const auto written = ::write(STDOUT_FILENO, request.data(), request.size());
}

void mark_pastes(bool wanted) { set_mode(wanted ? "\033[?2004h" : "\033[?2004l"); }

// So that half of a frame is never seen.
void hold_picture(bool wanted) { set_mode(wanted ? "\033[?2026h" : "\033[?2026l"); }

// Or else Ctrl-S would stop all output, and the game would seem to hang.
void turn_off_flow_control() {
  termios modes{};
  if (::tcgetattr(STDIN_FILENO, &modes) != 0) return;
  modes.c_iflag &= ~static_cast<tcflag_t>(IXON);
  ::tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  def_prog_mode();
}

void start_curses() {
  const std::string name = platform::environment("TERM").value_or("");
  // A terminal that is newer than this machine's terminfo will understand what xterm does.
  const bool started = !name.empty() && name != "dumb" &&
                       (newterm(name.c_str(), stdout, stdin) != nullptr ||
                        newterm("xterm-256color", stdout, stdin) != nullptr);
  if (started && tigetstr("cup") != nullptr) return;
  if (started) endwin();
  throw std::runtime_error("TERM is \"" + printable(name) +
                           "\", which cannot show a full screen. Try TERM=xterm-256color.");
}

// Some terminals bring back a hidden cursor along with the main screen, so it is shown again.
void give_terminal_back() {
  mark_pastes(false);
  endwin();
  if (const char* show_cursor = tigetstr("cnorm")) putp(show_cursor);
  std::fflush(stdout);
}

void restore_terminal_on_crash() {
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int number) {
    hold_picture(false);
    mark_pastes(false);
    endwin();
    std::raise(number);
  };
  for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGQUIT}) {
    ::sigaction(number, &action, nullptr);
  }
}

}  // namespace

Terminal::Terminal() {
  if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error("This needs a terminal. For scripts, use tankwar or parlor-bot.");
  }
  adopt_locale();
  start_curses();
  restore_terminal_on_crash();
  cbreak();
  noecho();
  turn_off_flow_control();
  typeahead(-1);
  mark_pastes(true);
  curs_set(0);

  coloured_ = !platform::environment("NO_COLOR") && has_colors() && start_color() == OK &&
              use_default_colors() == OK;
  look_.painted = coloured_ && COLORS == 256;
}

Terminal::~Terminal() { give_terminal_back(); }

void Terminal::adopt_locale() {
  // ssh often brings the name of a locale that this machine lacks.
  if (std::setlocale(LC_CTYPE, "") == nullptr) std::setlocale(LC_CTYPE, "C.UTF-8");
  look_.unicode = std::string_view(::nl_langinfo(CODESET)) == "UTF-8";
  // The C locale says nothing of bytes past ASCII, so there too they are read as UTF-8.
  const std::string_view name = std::setlocale(LC_CTYPE, nullptr);
  if (!look_.unicode && name != "C" && name != "POSIX") other_encoding_.emplace();
}

Size Terminal::size() const {
  return {std::min(COLS, largest_drawn.width), std::min(LINES, largest_drawn.height)};
}

void Terminal::measure() {
  mark_pastes(true);  // A shell turns it off, if it had the terminal meanwhile.
  winsize window{};
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0) return;
  resize_term(window.ws_row, window.ws_col);
  wclear(stdscr);
  shown_ = Canvas({});
}

void Terminal::suspend() {
  give_terminal_back();
  struct sigaction stop{};
  struct sigaction ours{};
  stop.sa_handler = SIG_DFL;
  ::sigaction(SIGTSTP, &stop, &ours);
  std::raise(SIGTSTP);
  ::sigaction(SIGTSTP, &ours, nullptr);
  wrefresh(stdscr);
  mark_pastes(true);
}

std::string Terminal::as_utf8(std::string bytes) {
  if (!other_encoding_) return bytes;
  constexpr auto invalid = static_cast<std::size_t>(-1);
  std::string text;
  for (const char byte : bytes) {
    wchar_t character = 0;
    const std::size_t used = std::mbrtowc(&character, &byte, 1, &*other_encoding_);
    if (used == 1) text += utf8(static_cast<char32_t>(character));
    if (used == invalid) other_encoding_.emplace();
  }
  return text;
}

short Terminal::pair_for(const Style& style) {
  if (!coloured_) return 0;
  const std::pair colours{look_.painted ? style.ink : basic_colour(style.ink), style.paper};
  if (const auto known = pairs_.find(colours); known != pairs_.end()) return known->second;
  const auto number = static_cast<short>(pairs_.size() + 1);
  if (init_pair(number, colours.first, colours.second) != OK) return 0;
  return pairs_[colours] = number;
}

void Terminal::show_cell(Point point, const Cell& cell) {
  attr_t attributes = cell.style.bold ? A_BOLD : A_NORMAL;
  if (!look_.painted && cell.style.solid) attributes |= A_REVERSE;
  if (!look_.painted && cell.style.faint) attributes |= A_DIM;
  wattr_set(stdscr, attributes, pair_for(cell.style), nullptr);

  std::wstring text(1, static_cast<wchar_t>(cell.glyph.base));
  text.append(cell.glyph.rest.begin(), cell.glyph.rest.end());
  // The C library may know a different version of Unicode, and its widths are what ncurses uses.
  if (::wcswidth(text.data(), text.size()) != cell.glyph.width || ::wcwidth(text[0]) == 0)
    text.assign(static_cast<std::size_t>(cell.glyph.width), L'?');
  mvwaddwstr(stdscr, point.y, point.x, text.c_str());
}

void Terminal::show(const Canvas& canvas) {
  const Rect area = canvas.area();
  const bool comparable = shown_.area().size() == area.size();
  bool changed = false;
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Cell& cell = canvas.at({x, y});
      if (cell.glyph.width == 0 || (comparable && cell == shown_.at({x, y}))) continue;
      show_cell({x, y}, cell);
      changed = true;
    }
  }
  const auto cursor = canvas.cursor();
  leaveok(stdscr, !cursor);
  if (cursor) wmove(stdscr, cursor->y, cursor->x);
  if (changed) hold_picture(true);
  if (!cursor) curs_set(0);
  wrefresh(stdscr);
  if (cursor) curs_set(1);
  if (changed) hold_picture(false);
  shown_ = canvas;
}

}  // namespace parlor::tui
