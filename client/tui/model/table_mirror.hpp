// One table as the server has described it, and what that looks like at any time.
#pragma once

#include "client/tui/model/playback.hpp"

namespace parlor::tui {

class TableMirror {
 public:
  explicit TableMirror(const reply::Table& table);

  const reply::Table& table() const { return table_; }
  const Playback& playback() const { return playback_; }
  Playback& playback() { return playback_; }

  // Nothing before the start.
  std::optional<int> seq() const { return seq_; }
  const std::optional<PlacedResult>& result() const { return result_; }
  std::optional<Seat> paused_by() const { return in_play() ? paused_by_ : std::nullopt; }
  // Wins by seat in this run of rematches. Empty in its first game.
  std::vector<int> score(Time now) const;
  // Who has gone on to the next table, if we saw them go.
  const std::string& rematch_by() const { return rematch_by_; }
  bool in_play() const { return seq_ && !result_; }

  // Each ignores what contradicts the table: another game, or a state from the past.
  void receive(const reply::Table& table);
  void receive(const reply::State& state, Time now);
  void receive(const reply::Waiting& awaited);
  void receive(const reply::Clock& clock, Time now);
  void receive(const reply::Chat& chat, Time now);

  // As a spectator would see it.
  PlayStatus status(Time now) const;
  // The newest chat line, for a few seconds.
  std::string fresh_chat(Time now) const;
  // When the picture next changes by itself.
  WakeTime wake_time(Time now) const;

 private:
  void log_changes(const reply::Table& next);
  void set_deadline(std::optional<int> deadline_ms, Time now);

  reply::Table table_;
  Playback playback_;
  std::optional<int> seq_;
  Seats waiting_;
  std::optional<PlacedResult> result_;
  std::optional<Time> deadline_;
  bool paused_ = false;
  std::optional<Seat> paused_by_;
  std::string rematch_by_;
  std::string chat_;
  Time chat_until_;
};

}  // namespace parlor::tui
