// Random results, edits of current and old copies, failed renames and kills, against a plain model.
#include <format>
#include <map>
#include <sstream>

#include "platform/system.hpp"
#include "tests/server/club.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test::leaderboard_model {
namespace {

using Tallies = std::map<std::string, std::pair<int, int>>;  // Won and played.

// The file as the host's editor has it.
struct Copy {
  Tallies tallies;
  std::string as_of;

  static Copy of(const std::string& csv) {
    Copy copy;
    std::istringstream lines(csv);
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
      std::ranges::replace(line, ',', ' ');
      std::istringstream cells(line);
      std::string name;
      std::string percent;
      cells >> name;
      cells >> copy.tallies[name].first >> copy.tallies[name].second >> percent >> copy.as_of;
    }
    return copy;
  }

  std::string text() const {
    std::string csv = "name,won,played,win_percent,as_of\n";
    for (const auto& [name, tally] : tallies) {
      csv += std::format("{},{},{},0,{}\n", name, tally.first, tally.second, as_of);
    }
    return csv;
  }
};

class Evening {
 public:
  explicit Evening(std::uint64_t seed) : random_(seed) {
    club_.disk.may_rename = [this](const Path& draft) {
      if (renames_fail_) return false;
      if (draft.filename() != ".tankwar.csv.draft") return true;
      last_write_ = counted_by(Copy::of(contents(draft))).value();
      write_uncommitted_ = true;
      return true;
    };
  }

  void step() {
    const int choice = random_.between(0, 99);
    if (choice < 12) return finish_game();
    if (choice < 55) return work();
    if (choice < 65) return commit();
    if (choice < 75) return club_.tick(Millis(random_.between(1, 2500)));
    if (choice < 80) return copies_.push_back(open());
    if (choice < 86) return save_edit();
    if (choice < 88) return save_during_draft();
    if (choice < 91) return void(renames_fail_ = !renames_fail_);
    if (choice < 95) return void(kill());
    if (choice < 98) return check_answer();
    check_file();
  }

  void check_file() {
    commit();
    renames_fail_ = false;
    club_.wait(1min);
    write_uncommitted_ = last_write_forgotten_ = false;
    REQUIRE(open().tallies == expected());
    for (const auto& file : std::filesystem::directory_iterator(club_.folder)) {
      REQUIRE(file.path().extension() == ".csv");
    }
  }

 private:
  struct Game {
    std::string stamp;
    std::string winner;
    std::string loser;
  };

  // The whole model: what the host last saved, and the games after those that it counted.
  Tallies expected() const {
    Tallies tallies = saved_;
    for (std::size_t index = saved_counts_; index < committed_; ++index) {
      ++tallies[games_[index].winner].first;
      ++tallies[games_[index].winner].second;
      ++tallies[games_[index].loser].second;
    }
    return tallies;
  }

  std::optional<std::size_t> counted_by(const Copy& copy) const {
    const auto game = std::ranges::find(games_, copy.as_of, &Game::stamp);
    if (copy.tallies.empty() || game == games_.end()) return std::nullopt;
    return game - games_.begin() + 1;
  }

  bool one_in(int count) { return random_.between(1, count) == 1; }
  std::string any_name() { return std::string(1, static_cast<char>('A' + random_.between(0, 5))); }

  Copy open() const { return Copy::of(platform::read_file(club_.path, 1 << 20).value_or("")); }

  void finish_game() {
    const std::string winner = any_name();
    const std::string loser = any_name();
    server::MatchResult match = Club::win(winner, loser);
    if (one_in(6)) match.setup = Setup<Chutes>{};
    match.ranked = !one_in(6);
    const std::string stamp = club_.add(match);
    if (match.ranked && std::holds_alternative<TankWar>(match.game()))
      games_.push_back({stamp, winner, loser});
  }

  void commit() {
    club_.commit();
    committed_ = games_.size();
  }

  void work() {
    if (club_.jobs.empty()) return;
    const auto then = club_.run_job();
    if (one_in(30) && kill()) return;
    then();
    if (one_in(2)) {
      commit();
      write_uncommitted_ = false;
    }
    REQUIRE(last_write_ <= committed_);
  }

  // Killed between a rename and its commit, the server can learn of that write only from the file.
  // So such a kill is never paired with a save that has no stamp.
  bool kill() {
    if (write_uncommitted_ && !counted_by(open())) return false;
    club_.kill();
    games_.resize(committed_);
    last_write_forgotten_ = last_write_forgotten_ || write_uncommitted_;
    return true;
  }

  void save_edit() {
    Copy copy = copies_.empty() || one_in(3)
                    ? open()
                    : copies_[random_.between(0, static_cast<int>(copies_.size()) - 1)];
    if (one_in(2)) copy.tallies.erase(any_name());
    if (one_in(3)) copy.tallies[any_name()] = {random_.between(0, 9), random_.between(9, 20)};
    if (auto row = copy.tallies.extract(any_name())) copy.tallies[any_name()] = row.mapped();
    if (one_in(8)) copy.as_of = one_in(2) ? "" : "r0123456789abcdef";
    if (one_in(15)) copy.tallies.clear();

    const auto counted = counted_by(copy);
    if (!counted && last_write_forgotten_) return;
    club_.save(copy.text());
    if (copy.tallies.empty() && one_in(2)) std::filesystem::remove(club_.path);
    saved_ = copy.tallies;
    saved_counts_ = counted.value_or(last_write_);
  }

  void save_during_draft() {
    if (club_.jobs.empty()) return;
    // The first sync of a job is its draft's.
    club_.disk.at_next_fsync = [this] { save_edit(); };
    const auto then = club_.run_job();
    club_.disk.at_next_fsync = {};
    then();
  }

  void check_answer() {
    commit();
    Tallies shown;
    std::istringstream rows(club_.answer());
    char slash = 0;
    for (std::string name; rows >> name;) rows >> shown[name].first >> slash >> shown[name].second;
    REQUIRE(shown == expected());
  }

  Random random_;
  Club club_;
  std::vector<Copy> copies_;
  bool renames_fail_ = false;

  std::vector<Game> games_;  // Those that count. The numbers below are lengths of this list.
  std::size_t committed_ = 0;
  std::size_t last_write_ = 0;
  Tallies saved_;
  std::size_t saved_counts_ = 0;
  bool write_uncommitted_ = false;
  bool last_write_forgotten_ = false;
};

TEST_CASE("A leaderboard is the host's last save plus the results since") {
  const auto first = std::stoull(platform::environment("PARLOR_SEED").value_or("1"));
  const int steps = std::stoi(platform::environment("PARLOR_STEPS").value_or("8000"));
  constexpr int steps_an_evening = 400;
  for (auto seed = first; seed < first + steps / steps_an_evening; ++seed) {
    CAPTURE(seed);
    Evening evening(seed);
    for (int step = 0; step < steps_an_evening; ++step) evening.step();
    evening.check_file();
  }
}

}  // namespace
}  // namespace parlor::test::leaderboard_model
