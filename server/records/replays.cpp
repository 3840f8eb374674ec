#include "server/records/replays.hpp"

#include "protocol/json/reader.hpp"
#include "server/store/store.hpp"

namespace parlor::server {

void Replays::ask(Session& session, const request::Replay& request) {
  answer_later(services_, outbox_, session,
               [replayer = replayer_for(request.id), request] { return replayer->lines(request); });
}

std::shared_ptr<Replayer> Replays::replayer_for(std::int64_t id) {
  constexpr std::size_t kept = 16;
  const auto found =
      std::ranges::find_if(recent_, [&](const auto& one) { return one.first == id; });
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
    return found->second;
  }
  auto match = services_.store.finished(id);
  if (!match) throw Refusal(code::no_match, "The history has no such match.");
  recent_.emplace_front(id, std::make_shared<Replayer>(std::move(match->summary),
                                                       json::from_text<Opening>(match->opening),
                                                       std::move(match->steps)));
  if (recent_.size() > kept) recent_.pop_back();
  return recent_.front().second;
}

}  // namespace parlor::server
