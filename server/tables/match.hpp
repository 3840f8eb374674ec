// A game in play: its rules, clock and journal. It knows neither which game nor who is playing.
#pragma once

#include "engine/engine.hpp"
#include "protocol/server_messages.hpp"
#include "server/store/journal.hpp"
#include "server/tables/turn_clock.hpp"

namespace parlor::server {

class Match {
 public:
  struct Terms {
    MatchId id = 0;
    std::string code;
    Duration turn{};
    double pace = 1;
  };
  // Gets each new state as a line, which lasts only for the call.
  using Publish = std::function<void(std::string_view line, TimePoint now)>;

  // Goes on after the stored `steps`. Throws if they are damaged.
  Match(Terms terms, const Opening& opening, std::string_view steps, Journal& journal,
        Scheduler& scheduler, Publish publish);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  const Engine& engine() const { return engine_; }
  bool over() const { return engine_.result().has_value(); }

  // A player's command, answering the state `seq`. Throws a Refusal.
  void command(Step step, std::optional<int> seq, const json::Node& message);
  // Takes a step that needs no checking.
  void take(const Step& step) { take(step, scheduler_.now()); }
  // Stops the clock and the journal for good, and returns the size of the steps.
  std::size_t stop();

  // What the people at the table mean for the clock.
  struct Attendance {
    bool held = false;  // It waits for them to come back.
    std::optional<Seat> paused_by{};
    Seats hurried{};  // Those whose turns time out early.
  };
  // True if that changed what clock() says.
  bool set_attendance(const Attendance& attendance);
  reply::Clock clock() const;
  // For somebody who has just arrived. It lasts until any match makes another line.
  std::string_view current_state() const { return state_line(scheduler_.now(), false); }

 private:
  void take(const Step& step, TimePoint now);
  void set_alarm(TimePoint now);
  void on_alarm();
  std::string_view state_line(TimePoint now, bool with_events) const;

  Terms terms_;
  Journal& journal_;
  Journal::Tail* tail_ = nullptr;  // Until it stops.
  Scheduler& scheduler_;
  Publish publish_;
  Engine engine_;
  TurnClock clock_;
  Attendance attendance_;
  std::optional<TimePoint> pass_at_;  // For a player who can do nothing else.
  Alarm alarm_;
};

}  // namespace parlor::server
