#include "server/people/answer_later.hpp"

#include "server/log.hpp"

namespace parlor::server {

void answer_later(const Services& services, Outbox& outbox, Session& session,
                  std::string_view request, std::function<std::string()> answer) {
  constexpr int max_owed = 16;
  if (session.jobs >= max_owed || session.congested()) {
    throw Refusal(code::too_fast, "Read the answers that you have asked for before asking more.");
  }
  ++session.jobs;
  // The session is moved along, so that only the main thread ever drops it.
  services.background([&outbox, request, asker = session.shared_from_this(),
                       answer = std::move(answer)]() mutable -> std::function<void()> {
    std::string lines;
    try {
      lines = answer();
    } catch (const Refusal& refusal) {
      lines = encode(error_for(refusal, request));
    } catch (const std::exception& error) {
      log::error(error.what());
      lines = encode(
          error_for({code::storage, "The server cannot read that. Its log says why."}, request));
    }
    return [&outbox, asker = std::move(asker), lines = std::move(lines)] {
      --asker->jobs;
      outbox.send_line(*asker, lines);
    };
  });
}

}  // namespace parlor::server
