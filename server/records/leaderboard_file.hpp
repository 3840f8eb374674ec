// One game's leaderboard on disk, which the host and other servers may change at any time.
// It blocks, so it belongs on the background thread.
#pragma once

#include <map>

#include "platform/files.hpp"
#include "server/records/recent_writes.hpp"

namespace parlor::server {

// What one finished match adds to a leaderboard.
struct Score {
  struct Player {
    std::string name;
    bool won = false;

    static void fields(auto& f, auto& m) {
      f("name", m.name);
      f.optional("won", m.won);
    }
  };
  std::string key;  // Unique, so that it is counted once.
  AnyGame game;
  std::vector<Player> players;

  static void fields(auto& f, auto& m) {
    f("key", m.key);
    f("game", m.game);
    f("players", m.players);
  }
};

class LeaderboardFile {
 public:
  // `server` tells this server from others that share the folder.
  LeaderboardFile(platform::Path folder, std::string game, std::string server);

  void add(Score score);
  // The file as it is now, with the scores that have yet to be written. Throws if it is unreadable.
  const Standings& standings();
  // Writes if there is anything to write. Once it returns, every score added is in the file,
  // once, even if it was also added before a crash. If it throws, they wait for the next call.
  void write();

 private:
  // Kept beside the CSV, in a hidden file.
  struct Memory {
    struct Counted {
      std::string server;
      std::vector<std::string> keys;  // Of the scores in its latest write.

      static void fields(auto& f, auto& m) {
        f("server", m.server);
        f("keys", m.keys);
      }
    };
    std::vector<Counted> counted;
    RecentWrites recent;

    static void fields(auto& f, auto& m) {
      f("counted", m.counted);
      f("recent", m.recent);
    }
  };
  // Two files cannot be replaced at once. So this is written first, and tells how things stand
  // both before and after the numbered draft is renamed over the CSV.
  struct Ledger {
    std::int64_t draft = 0;
    Memory before;
    Memory after;

    static void fields(auto& f, auto& m) {
      f("draft", m.draft);
      f("before", m.before);
      f("after", m.after);
    }
  };

  platform::Path csv_path() const;
  platform::Path draft_path(std::int64_t number) const;
  platform::Path hidden(const std::string& ending) const;
  platform::Descriptor lock() const;
  bool is_current() const;
  void load();
  void restore_overwritten();
  void count(const std::string& name, Tally tally);
  void count(const Score& score);
  bool replace_csv();

  platform::Path folder_;
  std::string game_;
  std::string server_;

  std::vector<Score> scores_;  // Since the last write.
  bool loaded_ = false;
  std::optional<platform::Stamp> stamp_;  // Of the CSV that was loaded.
  std::int64_t draft_ = 0;
  Memory memory_;
  Standings standings_;
  std::optional<std::vector<std::string>> sample_;
  std::map<std::string, Change> unwritten_;
};

}  // namespace parlor::server
