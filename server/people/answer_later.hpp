#pragma once

#include "server/people/outbox.hpp"
#include "server/services.hpp"

namespace parlor::server {

// Works out a client's answer on the background thread, so that no table waits for it. `answer`
// returns whole lines, or throws. Throws a Refusal if too many answers are owed already.
void answer_later(const Services& services, Outbox& outbox, Session& session,
                  std::string_view request, std::function<std::string()> answer);

}  // namespace parlor::server
