#pragma once

#include <stdexcept>

#include "protocol/server_messages.hpp"
#include "protocol/text.hpp"

namespace parlor {

// An `error` that came in place of an answer.
struct ErrorReply : std::runtime_error {
  explicit ErrorReply(const reply::Error& error)
      : runtime_error(printable(error.message)), code(error.code) {}
  std::string code;
};

// Calls `next` until it gives a message of this type. Throws if an error comes first.
template <class Message>
Message skip_to(auto next) {
  for (;;) {
    ServerMessage message = next();
    if (auto* wanted = std::get_if<Message>(&message)) return std::move(*wanted);
    if (const auto* error = std::get_if<reply::Error>(&message)) {
      throw ErrorReply(*error);
    }
  }
}

}  // namespace parlor
