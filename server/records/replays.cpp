#include "server/records/replays.hpp"

#include "server/log.hpp"

namespace parlor::server {
namespace {

// What is wrong with a stored match is never the fault of the client that asks for it.
auto blaming_the_store(std::int64_t id, auto read) {
  try {
    return read();
  } catch (const std::runtime_error& damage) {
    log::error("Match " + std::to_string(id) + " of the history is damaged: " + damage.what());
    throw Refusal(code::storage, "The server's record of that match is damaged.");
  }
}

}  // namespace

void Replays::ask(Session& session, const request::Replay& request) {
  if (!history_.has(request.id, session.is_owner)) {
    throw Refusal(code::no_match, "The history has no such match.");
  }
  auto replayer = blaming_the_store(request.id, [&] { return replayer_for(request.id); });
  answer_later(services_, outbox_, session, request::Replay::type,
               [replayer, request, narrated = session.narrated] {
                 return blaming_the_store(request.id,
                                          [&] { return replayer->lines(request, narrated); });
               });
}

std::shared_ptr<Replayer> Replays::replayer_for(std::int64_t id) {
  constexpr std::size_t kept = 16;
  const auto found =
      std::ranges::find_if(recent_, [&](const auto& one) { return one.first == id; });
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
    return found->second;
  }
  auto [summary, opening, steps] = history_.read(id);
  recent_.emplace_front(id,
                        std::make_shared<Replayer>(std::move(summary), opening, std::move(steps)));
  if (recent_.size() > kept) recent_.pop_back();
  return recent_.front().second;
}

}  // namespace parlor::server
