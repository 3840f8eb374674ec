#include "server/people/page_feed.hpp"

namespace parlor::server {
namespace {

// Changes are gathered for a moment, and a crowd is served in slices so that no match waits long.
constexpr Millis gather_changes{200};
constexpr Millis between_slices{2};
constexpr int readers_a_slice = 32;

}  // namespace

PageFeed::PageFeed(Scheduler& scheduler, Outbox& outbox, Source source)
    : outbox_(outbox), source_(std::move(source)), alarm_(scheduler, [this] { refresh_some(); }) {}

void PageFeed::start(Session& session, const request::Page& page) {
  if (page.count == 0) return stop(session);
  const Content content = source_(page);
  views_[&session] = {page, content.digest};
  outbox_.send_line(session, content.line);
}

void PageFeed::changed() {
  stale_ = true;
  if (!views_.empty() && !alarm_.is_set()) alarm_.set_in(gather_changes);
}

void PageFeed::refresh_some() {
  if (next_ == nullptr) stale_ = false;
  std::map<std::pair<int, int>, Content> pages;
  auto place = views_.lower_bound(next_);
  for (int served = 0; served < readers_a_slice && place != views_.end(); ++served, ++place) {
    auto& [session, view] = *place;
    Content& content = pages[{view.page.offset, view.page.count}];
    if (content.line.empty()) content = source_(view.page);
    if (session->congested()) {
      stale_ = true;
    } else if (std::exchange(view.sent, content.digest) != content.digest) {
      outbox_.send_line(*session, content.line);
    }
  }
  next_ = place == views_.end() ? nullptr : place->first;
  if (next_ != nullptr) return alarm_.set_in(between_slices);
  if (stale_) changed();
}

}  // namespace parlor::server
