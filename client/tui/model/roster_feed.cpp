#include "client/tui/model/roster_feed.hpp"

namespace parlor::tui {

void RosterFeed::update(Time now, request::Page page, bool refreshes) {
  for (Received& received : visit_->take_all<reply::Roster>()) {
    auto& answer = std::get<reply::Roster>(received.message);
    if (!answer.done.empty()) done_ = answer.done;
    // The answer to a change of password has no rows.
    if (answer.rows.empty() && !answer.done.empty() && page.count > 0) {
      ask_soon();
    } else {
      roster_ = std::move(answer);
    }
  }
  if (const auto error = visit_->take_error(topic::roster)) refusal_ = error->message;

  const Person& host = visit_->visitor();
  const bool due =
      asked_on_ != host.welcomes || page.offset != page_.offset || (ask_at_ && now >= *ask_at_);
  if (due || !refreshes || !host.connected) ask_at_.reset();
  if (!host.connected) return;
  if (due) {
    asked_on_ = host.welcomes;
    page_ = page;
    command(AdminAction::list, "");
  }
  if (refreshes && !ask_at_) ask_at_ = now + std::chrono::seconds(3);
}

void RosterFeed::command(AdminAction action, const std::string& name, const std::string& value) {
  visit_->send(request::Admin{page_, action, name, value});
}

}  // namespace parlor::tui
