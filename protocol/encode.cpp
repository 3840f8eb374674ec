#include "protocol/codec.hpp"
#include "protocol/json/writer.hpp"

namespace parlor {

std::string encode(const ClientMessage& message) { return json::to_text(message) + '\n'; }

std::string encode(const ServerMessage& message) { return json::to_text(message) + '\n'; }

void append_state(std::string& out, const reply::State& state) {
  json::Writer::append(out, state);
  out += '\n';
}

}  // namespace parlor
