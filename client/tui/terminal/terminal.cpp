#include "client/tui/terminal/terminal.hpp"

#include <clocale>
#include <csignal>
#include <cwchar>
#include <stdexcept>

#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/system.hpp"
#include "protocol/text.hpp"

#define NCURSES_NOMACROS 1
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace parlor::tui {
namespace {

constexpr Key redraw_key = 0x0C;  // Ctrl-L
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

std::optional<Key> named_key(wint_t code) {
  static const std::map<wint_t, Key> keys{
      {KEY_UP, key::up},         {KEY_DOWN, key::down},           {KEY_LEFT, key::left},
      {KEY_RIGHT, key::right},   {KEY_HOME, key::home},           {KEY_END, key::end},
      {KEY_PPAGE, key::page_up}, {KEY_NPAGE, key::page_down},     {KEY_BTAB, key::back_tab},
      {KEY_DC, key::erase},      {KEY_BACKSPACE, key::backspace}, {KEY_ENTER, key::enter}};
  const auto found = keys.find(code);
  return found == keys.end() ? std::nullopt : std::optional(found->second);
}

// Terminals differ from their own descriptions in which of these two forms they send.
void accept_both_arrow_forms() {
  for (const std::string start : {"\033[", "\033O"}) {
    for (const auto& [letter, code] : {std::pair{'A', KEY_UP},
                                       {'B', KEY_DOWN},
                                       {'C', KEY_RIGHT},
                                       {'D', KEY_LEFT},
                                       {'H', KEY_HOME},
                                       {'F', KEY_END}}) {
      define_key((start + letter).c_str(), code);
    }
  }
}

// Some terminals bring back a hidden cursor along with the main screen, so it is shown again.
void give_terminal_back() {
  endwin();
  if (const char* show_cursor = tigetstr("cnorm")) putp(show_cursor);
  std::fflush(stdout);
}

void restore_terminal_on_crash() {
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int number) {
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
  std::setlocale(LC_CTYPE, "");
  look_.unicode = std::string_view(::nl_langinfo(CODESET)) == "UTF-8";

  const bool known = newterm(nullptr, stdout, stdin) != nullptr;
  if (!known || tigetstr("cup") == nullptr) {
    if (known) endwin();
    throw std::runtime_error("TERM is \"" + printable(platform::environment("TERM").value_or("")) +
                             "\", which cannot show a full screen. Try TERM=xterm-256color.");
  }
  restore_terminal_on_crash();
  cbreak();
  noecho();
  nodelay(stdscr, true);
  keypad(stdscr, true);
  typeahead(-1);
  set_escdelay(25);
  accept_both_arrow_forms();
  curs_set(0);

  coloured_ = !platform::environment("NO_COLOR") && has_colors() && start_color() == OK &&
              use_default_colors() == OK;
  look_.painted = coloured_ && COLORS == 256;
}

Terminal::~Terminal() { give_terminal_back(); }

Size Terminal::size() const {
  return {std::min(COLS, largest_drawn.width), std::min(LINES, largest_drawn.height)};
}

void Terminal::measure() {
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
}

std::optional<Key> Terminal::read_key() {
  wint_t code = 0;
  for (int kind = wget_wch(stdscr, &code); kind != ERR; kind = wget_wch(stdscr, &code)) {
    if (kind == KEY_CODE_YES) {
      if (const auto named = named_key(code)) return named;
    } else if (code == redraw_key) {
      measure();
    } else {
      return code == '\b' ? key::backspace : code == '\r' ? key::enter : static_cast<Key>(code);
    }
  }
  return std::nullopt;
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
  const auto accent = static_cast<wchar_t>(cell.glyph.accent);
  // The C library may know a different version of Unicode, and its widths are what ncurses uses.
  if (::wcwidth(text[0]) != cell.glyph.width) {
    text.assign(static_cast<std::size_t>(cell.glyph.width), L'?');
  } else if (accent != 0 && ::wcwidth(accent) == 0) {
    text += accent;
  }
  mvwaddwstr(stdscr, point.y, point.x, text.c_str());
}

void Terminal::show(const Canvas& canvas) {
  const Rect area = canvas.area();
  const bool comparable = shown_.area().size() == area.size();
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Cell& cell = canvas.at({x, y});
      if (cell.glyph.width > 0 && (!comparable || cell != shown_.at({x, y})))
        show_cell({x, y}, cell);
    }
  }
  const auto cursor = canvas.cursor();
  leaveok(stdscr, !cursor);
  if (cursor) wmove(stdscr, cursor->y, cursor->x);
  if (!cursor) curs_set(0);
  wrefresh(stdscr);
  if (cursor) curs_set(1);
  shown_ = canvas;
}

}  // namespace parlor::tui
