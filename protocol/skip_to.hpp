#pragma once

#include <stdexcept>

#include "protocol/server_messages.hpp"
#include "protocol/text.hpp"

namespace parlor {

// Calls `next` until it gives a message of this type. Throws if an error comes first.
template <class Message>
Message skip_to(auto next) {
  for (;;) {
    ServerMessage message = next();
    if (auto* wanted = std::get_if<Message>(&message)) return std::move(*wanted);
    if (const auto* error = std::get_if<reply::Error>(&message)) {
      throw std::runtime_error(printable(error->message));
    }
  }
}

}  // namespace parlor
