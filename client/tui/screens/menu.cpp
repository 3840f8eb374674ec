// The first screen.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/game_tabs.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {
namespace {

void draw_logo(Canvas& canvas, Rect room) {
  constexpr int letters = 6;
  constexpr int letter_width = 7;
  constexpr std::array<std::string_view, 3> blocks{"█▀▀▀▄  ▄▀▀▀▄  █▀▀▀▄  █      ▄▀▀▀▄  █▀▀▀▄",
                                                   "█▄▄▄▀  █▄▄▄█  █▄▄▄▀  █      █   █  █▄▄▄▀",
                                                   "█      █   █  █  ▀▄  █▄▄▄▄  ▀▄▄▄▀  █  ▀▄"};
  constexpr std::array<Colour, letters> inks{167, 172, 34, 37, 32, 134};
  if (!canvas.look().unicode)
    return void(canvas.write(room.row(1), "P  A  R  L  O  R", style::accent, Align::centre));
  const Point corner = room.centred({letters * letter_width - 2, 3}).corner();
  for (int y = 0; y < std::ssize(blocks); ++y) {
    int x = 0;
    for (const char32_t block : code_points_of(blocks[y])) {
      canvas.put(corner + Point{x, y}, block, {inks[x / letter_width]});
      ++x;
    }
  }
}

class MenuScreen final : public Screen {
 public:
  explicit MenuScreen(App& app) : Screen(app) { cursor_.resize(static_cast<int>(items().size())); }

  void draw(Canvas& canvas) const override {
    const Rect page = body_of(canvas).centred({76, 21});
    draw_logo(canvas, {page.x, page.y, page.width, 3});
    tabs_.draw(canvas, page.below(4));
    canvas.fill(page.row(5), style::muted, U'─');

    Pen pen(canvas, {page.x, page.y + 7, 35, page.height - 7});
    int index = 0;
    for (const Item& item : items()) {
      if (item.starts_group) pen.next_line();
      const bool chosen = index++ == cursor_.selected();
      const auto styled = [&](Style usual) { return chosen ? style::selected : usual; };
      canvas.fill(pen.room(), styled(style::plain));
      pen.write(" " + capitalised(utf8(item.shortcut)) + "  ", styled(style::accent));
      pen.write_right(item.note + " ", styled(style::muted)).line(item.label, styled(style::plain));
    }

    Rect side{page.right() - poster_cells.width, page.y + 7, poster_cells.width, page.height - 7};
    const GameKit& kit = kit_of(tabs_.game());
    if (canvas.look().has_pixels()) {
      Pixels poster(poster_cells, colour::terminal);
      kit.draw_poster(poster);
      poster.show(canvas, side.corner());
      side = side.below(poster_cells.height + 1);
    }
    Pen(canvas, side).paragraph(about_game(tabs_.game()).blurb);
    draw_hints(canvas,
               {{"←→", "game"}, {"↑↓", "choose"}, {"Enter", "go"}, {"?", "rules"}, {"Q", "quit"}});
  }

  void press(Key pressed) override {
    if (tabs_.press(pressed)) return cursor_.resize(static_cast<int>(items().size()));
    if (cursor_.press(pressed)) return;
    if (pressed == U'?') return show_rules(app(), tabs_.game());
    app().profile().choose_game(tabs_.game());
    const auto all = items();
    if (pressed == key::enter || pressed == U' ') return all[cursor_.selected()].action();
    const auto item = std::ranges::find(all, folded(pressed), &Item::shortcut);
    if (item != all.end()) item->action();
  }

 private:
  struct Item {
    Key shortcut;
    std::string label;
    std::string note;
    std::function<void()> action;
    bool starts_group = false;
  };

  std::vector<Item> items() const {
    App& app = this->app();
    const AnyGame game = tabs_.game();
    const auto set_up = [&](Mode mode) {
      return [&app, game, mode] { open_setup(app, game, mode, nullptr); };
    };
    const auto rename = [&app] {
      ask(app, Prompt{"Your name", "Other players and the leaderboards know you by it.",
                      TextField(app.profile().name(), max_name_length),
                      [&app](const std::string& name) { app.profile().rename(name); }});
    };
    std::vector<Item> all{
        {U'p', "Play a bot", "PVE", set_up(Mode::against_bot)},
        {U't', "Together at this keyboard", "PVP", set_up(Mode::shared_keyboard)},
        {U'w', "Watch bots", "DEMO", set_up(Mode::demo)},
        {U'h', "Host a LAN game", "", [&app] { open_host(app); }, true},
        {U'j', "Join a LAN game", "", [&app] { open_join(app); }},
        {U'o', "Load a saved game", "", [&app] { open_saves(app, nullptr); }, true},
        {U'r', "Replays", "", [&app] { open_history(app, nullptr); }},
        {U'l', "Leaderboards and ratings", "",
         [&app, game] { open_leaderboard(app, game, nullptr); }},
        {U'n', "Name: " + app.profile().name(), "", rename, true},
        {U'q', "Quit", "", [this, &app] { app.close(*this); }}};
    if (players_of(game).min == 1)
      all.insert(all.begin(), {U'a', "Play alone", "", set_up(Mode::alone)});
    return all;
  }

  GameTabs tabs_;
  List cursor_;
};

}  // namespace

void open_menu(App& app) { app.open(std::make_unique<MenuScreen>(app)); }

}  // namespace parlor::tui
