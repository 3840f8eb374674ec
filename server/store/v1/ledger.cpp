#include "server/store/v1/ledger.hpp"

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

struct V1Counted {
  struct Entry {
    std::string identity;
    std::vector<std::string> keys;

    static void fields(auto& f, auto& m) {
      f("server", m.identity);
      f("keys", m.keys);
    }
  };
  struct Unread {
    static void fields(auto& /*f*/, auto& /*m*/) {}
  };
  std::vector<Entry> entries;
  std::vector<Unread> recent;  // 1.0 requires the field.

  static void fields(auto& f, auto& m) {
    f("counted", m.entries);
    f("recent", m.recent);
  }
};

// It tells how things stand both before and after the draft is renamed over the CSV.
struct V1Ledger {
  std::int64_t draft = 0;
  V1Counted before;
  V1Counted after;

  static void fields(auto& f, auto& m) {
    f("draft", m.draft);
    f("before", m.before);
    f("after", m.after);
  }
};

class V1LedgerFiles {
 public:
  V1LedgerFiles(platform::Path folder, const AnyGame& game)
      : folder_(std::move(folder)), game_(name_of(game)) {}

  // With `before` and `after` both as things stand.
  V1Ledger read() const {
    for (;;) {
      const auto text = read_text();
      if (!text) return {};
      V1Ledger ledger = parse(*text);
      const bool renamed = !std::filesystem::exists(draft(ledger.draft));
      // A 1.0 server that still runs removes an old draft, but replaces the ledger first.
      if (read_text() != text) continue;
      const V1Counted now{(renamed ? ledger.after : ledger.before).entries, {}};
      return {ledger.draft, now, now};
    }
  }

  void leave(const std::set<std::string>& identities) const {
    if (!std::filesystem::exists(hidden(".json")) && !std::filesystem::exists(hidden(".lock"))) {
      return;
    }
    const auto lock = platform::lock_file(hidden(".lock"));
    if (!lock) throw std::runtime_error("A 1.0 server is writing " + game_ + ".csv");

    V1Ledger ledger = read();
    std::erase_if(ledger.after.entries,
                  [&](const auto& entry) { return identities.contains(entry.identity); });
    ledger.before = ledger.after;
    // From here on the drafts prove nothing. The next may have been made without its ledger.
    platform::replace_file(hidden(".json"), json::to_text(ledger));
    for (const int step : {-1, 0, 1}) std::filesystem::remove(draft(ledger.draft + step));
    if (!ledger.after.entries.empty()) return;
    std::filesystem::remove(hidden(".json"));
    std::filesystem::remove(hidden(".lock"));
  }

 private:
  platform::Path hidden(const std::string& ending) const {
    return folder_ / ("." + game_ + ending);
  }

  // Beside the CSV itself, if that is a symbolic link.
  platform::Path draft(std::int64_t number) const {
    return std::filesystem::weakly_canonical(folder_ / (game_ + ".csv"))
        .replace_filename("." + game_ + "." + std::to_string(number) + ".draft");
  }

  std::optional<std::string> read_text() const {
    return platform::read_file(hidden(".json"), std::size_t{256} << 20U);
  }

  // 1.0 wrote nothing while a ledger was damaged, and asked for it to be deleted.
  V1Ledger parse(const std::string& text) const {
    try {
      return json::from_text<V1Ledger>(text);
    } catch (const Refusal&) {
      log::warn(hidden(".json").string() + " is damaged, so every result that waits is counted.");
      return {};
    }
  }

  platform::Path folder_;
  std::string game_;
};

}  // namespace

std::set<std::string> counted_by_v1(const platform::Path& leaderboard_dir, const AnyGame& game,
                                    const std::string& identity) {
  std::set<std::string> keys;
  const V1Ledger ledger = V1LedgerFiles(leaderboard_dir, game).read();
  for (const auto& entry : ledger.after.entries) {
    if (entry.identity == identity) keys.insert(entry.keys.begin(), entry.keys.end());
  }
  return keys;
}

void leave_v1_ledgers(const platform::Path& leaderboard_dir,
                      const std::set<std::string>& identities) {
  for (const AnyGame& game : all_games) V1LedgerFiles(leaderboard_dir, game).leave(identities);
}

}  // namespace parlor::server
