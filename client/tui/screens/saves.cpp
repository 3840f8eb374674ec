// The saved games that can be loaded: this user's files, and the copies that the server keeps.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/saves/save_file.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

constexpr std::string_view not_a_save = "(not a saved game)";

std::string read_saved_game(const platform::Path& path) {
  const auto csv = platform::read_file(path, max_save_bytes);
  if (!csv) throw std::runtime_error("There is no file " + path.string() + ".");
  require_utf8(*csv);
  return *csv;
}

std::string players_in(const std::string& csv) {
  try {
    std::vector<std::string> names;
    for (const auto& seat : read_save(csv).seats) {
      if (seat.presence != Presence::left) names.push_back(seat.name);
    }
    return listed(names);
  } catch (const Refusal&) {
    return std::string(not_a_save);
  }
}

struct ListedSave {
  std::optional<platform::Path> path;  // Nothing for a server's copy.
  std::string csv;
  std::string players;
  std::int64_t saved_at = 0;
};

ListedSave listed_save(const FoundFile& file) {
  try {
    const std::string csv = read_saved_game(file.path);
    return {file.path, csv, players_in(csv), file.written_at};
  } catch (const std::runtime_error&) {
    return {file.path, "", std::string(not_a_save), file.written_at};
  }
}

class SavesScreen final : public Screen {
 public:
  SavesScreen(App& app, VisitPtr visit) : Screen(app), visit_(std::move(visit)) {
    for (const FoundFile& file : files_in(saves_folder(), ".csv"))
      saves_.push_back(listed_save(file));
    list_.resize(static_cast<int>(saves_.size()));
    visit_->send(request::Saves{});
  }

  void update() override {
    if (const auto error = visit_->take_error(topic::saves))
      tell(app(), "Cannot list the server's copies", error->message);
    const auto copies = visit_->take<reply::Saves>();
    if (!copies) return;
    for (const reply::Saved& copy : copies->rows) {
      if (std::ranges::find(saves_, copy.csv, &ListedSave::csv) == saves_.end())
        saves_.push_back({std::nullopt, copy.csv, players_in(copy.csv), copy.saved_at});
    }
    list_.resize(static_cast<int>(saves_.size()));
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Load a saved game");
    const auto row = [this](int index) -> Row {
      const ListedSave& save = saves_[index];
      return {save.path ? save.path->filename() : "A copy that the server kept", save.players,
              date_text(save.saved_at)};
    };
    list_.draw(canvas, page_of(canvas), {{"Game", 27}, {"Players"}, {"Saved", 16}}, row,
               "There are no saved games in " + saves_folder().string() +
                   "\n\nA table's host can save with S, in the games that allow it.");
    draw_hints(canvas, {{"Enter", "load", list_.count() > 0},
                        {"↑↓", "choose"},
                        {"F", "type a file's path"},
                        {"Esc", "back"}});
  }

  void press(Key pressed) override {
    if (list_.press(pressed)) return;
    if (means_back(pressed)) return close();
    if (pressed == key::enter && list_.count() > 0) {
      const ListedSave& save = saves_[list_.selected()];
      load(save.path ? read_saved_game(*save.path) : save.csv);
    } else if (folded(pressed) == U'f') {
      ask_what_to_open(app(), "Load a saved game", saves_folder(),
                       [this](const platform::Path& path) { load(read_saved_game(path)); });
    }
  }

 private:
  void load(std::string csv) {
    if (visit_->visitor().trouble) throw std::runtime_error(visit_->visitor().trouble->message);
    close();
    open_table(app(), visit_, {request::Load{std::move(csv)}});
  }

  VisitPtr visit_;
  std::vector<ListedSave> saves_;
  List list_;
};

}  // namespace

void open_saves(App& app, VisitPtr visit) {
  app.open(std::make_unique<SavesScreen>(app, visit ? std::move(visit) : private_visit(app)));
}

}  // namespace parlor::tui
