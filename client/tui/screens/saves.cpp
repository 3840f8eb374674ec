// The saved games that can be loaded: this user's files, and the copies that the server keeps.
#include "client/tui/app/dialog.hpp"
#include "client/tui/screens/files.hpp"
#include "client/tui/screens/screens.hpp"
#include "client/tui/widgets/list.hpp"
#include "protocol/text.hpp"

namespace parlor::tui {
namespace {

std::string read_saved_game(const platform::Path& path) {
  const auto csv = platform::read_file(path, max_save_bytes);
  if (!csv) throw std::runtime_error("There is no file " + path.string() + ".");
  require_utf8(*csv);
  return *csv;
}

bool file_holds(const platform::Path& path, const std::string& csv) {
  try {
    return read_saved_game(path) == csv;
  } catch (const std::runtime_error&) {
    return false;
  }
}

class SavesScreen final : public Screen {
 public:
  SavesScreen(App& app, VisitPtr visit)
      : Screen(app), visit_(std::move(visit)), files_(files_in(saves_folder(), ".csv")) {
    list_.resize(static_cast<int>(files_.size()));
    visit_->send(request::Saves{});
  }

  void update() override {
    if (const auto error = visit_->take_error(topic::saves))
      tell(app(), "Cannot list the server's copies", error->message);
    auto saves = visit_->take<reply::Saves>();
    if (!saves) return;
    copies_ = std::move(saves->rows);
    std::erase_if(copies_, [&](const reply::Saved& copy) {
      return std::ranges::any_of(
          files_, [&](const FoundFile& file) { return file_holds(file.path, copy.csv); });
    });
    list_.resize(static_cast<int>(files_.size() + copies_.size()));
  }

  void draw(Canvas& canvas) const override {
    draw_title(canvas, "Load a saved game");
    const auto row = [this](int index) -> Row {
      if (index < std::ssize(files_))
        return {files_[index].path.filename(), date_text(files_[index].written_at)};
      return {"A copy that the server kept", date_text(copies_[index - files_.size()].saved_at)};
    };
    list_.draw(canvas, page_of(canvas), {{"Game"}, {"Saved", 16}}, row,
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
    const auto index = static_cast<std::size_t>(list_.selected());
    if (pressed == key::enter && list_.count() > 0) {
      load(index < files_.size() ? read_saved_game(files_[index].path)
                                 : copies_[index - files_.size()].csv);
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
  std::vector<FoundFile> files_;
  std::vector<reply::Saved> copies_;
  List list_;
};

}  // namespace

void open_saves(App& app, VisitPtr visit) {
  app.open(std::make_unique<SavesScreen>(app, visit ? std::move(visit) : private_visit(app)));
}

}  // namespace parlor::tui
