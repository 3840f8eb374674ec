// The host's list of who is on the server, kept up to date, and the host's commands.
#pragma once

#include "client/tui/app/time.hpp"
#include "client/tui/model/server_visit.hpp"

namespace parlor::tui {

class RosterFeed {
 public:
  explicit RosterFeed(VisitPtr visit) : visit_(std::move(visit)) {}

  // Reads what has come. Asks for `page` if it is a new one, or every few seconds if `refreshes`.
  void update(Time now, request::Page page, bool refreshes);
  void ask_soon() { asked_on_ = 0; }
  WakeTime wake_time() const { return ask_at_; }

  void command(AdminAction action, const std::string& name, const std::string& value = "");

  const reply::Roster& roster() const { return roster_; }
  // What the last command did.
  const std::string& done() const { return done_; }
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, {}); }

 private:
  VisitPtr visit_;
  request::Page page_;
  int asked_on_ = 0;  // Which connection, counted in welcomes.
  WakeTime ask_at_;
  reply::Roster roster_;
  std::string done_;
  std::optional<std::string> refusal_;
};

}  // namespace parlor::tui
