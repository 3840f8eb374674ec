// Prints the page of a made-up competition, in which the higher entry wins three games in four.
// Usage: sample-competition ENTRIES GAMES_A_PAIR ROOM REPLAY...
#include <format>
#include <fstream>
#include <iostream>

#include "client/bot/arena/page.hpp"
#include "protocol/replay_file.hpp"

namespace {

std::vector<parlor::reply::Frame> frames_in(const std::string& path) {
  parlor::ReplayFile file(std::make_unique<std::ifstream>(path));
  std::vector<parlor::reply::Frame> frames;
  frames.reserve(file.header().frames);
  for (int index = 0; index < file.header().frames; ++index) frames.push_back(file.frame(index));
  return frames;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const int entries = std::stoi(words.at(0));
  const std::string markup = "</script><!--<img src=x>";
  parlor::arena::Competition competition{.title = "Class 9 " + markup, .summary = "Made up & fair"};
  for (int entry = 0; entry < entries; ++entry) {
    competition.standings.push_back({entry + 1,
                                     entry == 1 ? markup : std::format("Pupil {}", entry),
                                     99.5 - entry, 1600.0 - 9 * entry, 40});
    for (int higher = 0; higher < entry; ++higher) {
      for (int game = 0; game < std::stoi(words.at(1)); ++game) {
        const std::string& path = words.at(3 + competition.games.size() % (words.size() - 3));
        competition.games.push_back({std::format("Game {}", game + 1),
                                     {higher, entry},
                                     game % 4 == 3 ? std::vector{2, 1} : std::vector{1, 2},
                                     [path] { return frames_in(path); }});
      }
    }
  }
  competition.failures.push_back({entries - 1, "Crashed on turn 4",
                                  "Traceback\n\x1b[31m\xff KeyError: " + markup,
                                  static_cast<int>(competition.games.size()) - 1});
  std::cout << page_for(competition, std::stoul(words.at(2)));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
