#include "server/tables/table_list_feed.hpp"

namespace parlor::server {
namespace {

// Changes are gathered for a moment, and a crowd is served in slices so that no match waits long.
constexpr Millis gather_changes{200};
constexpr Millis between_slices{2};
constexpr int readers_a_slice = 32;

}  // namespace

TableListFeed::TableListFeed(Scheduler& scheduler, Outbox& outbox)
    : outbox_(outbox), alarm_(scheduler, [this] { refresh_some(); }) {}

void TableListFeed::start(Session& session, const request::Page& page, const Tables& tables) {
  if (page.count == 0) return stop(session);
  tables_ = &tables;
  const std::string line = encode(tables.page(page));
  views_[&session] = {page, std::hash<std::string>()(line)};
  outbox_.send_line(session, line);
}

void TableListFeed::stop(Session& session) { views_.erase(&session); }

void TableListFeed::tables_changed() {
  stale_ = true;
  if (!views_.empty() && !alarm_.is_set()) alarm_.set_in(gather_changes);
}

void TableListFeed::refresh_some() {
  if (next_ == nullptr) stale_ = false;
  std::map<std::pair<int, int>, std::pair<std::string, std::size_t>> pages;
  auto place = views_.lower_bound(next_);
  for (int served = 0; served < readers_a_slice && place != views_.end(); ++served, ++place) {
    auto& [session, view] = *place;
    auto& [line, hash] = pages[{view.page.offset, view.page.count}];
    if (line.empty()) {
      line = encode(tables_->page(view.page));
      hash = std::hash<std::string>()(line);
    }
    if (session->congested()) {
      stale_ = true;
    } else if (std::exchange(view.sent, hash) != hash) {
      outbox_.send_line(*session, line);
    }
  }
  next_ = place == views_.end() ? nullptr : place->first;
  if (next_ != nullptr) return alarm_.set_in(between_slices);
  if (stale_) tables_changed();
}

}  // namespace parlor::server
