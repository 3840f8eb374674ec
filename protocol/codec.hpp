// Messages to lines and back.
#pragma once

#include "protocol/codes.hpp"
#include "protocol/json/document.hpp"
#include "protocol/server_messages.hpp"

namespace parlor {

// Each gives one line, with its newline.
std::string encode(const ClientMessage& message);
std::string encode(const ServerMessage& message);
// For the one message that is sent every turn.
void append_state(std::string& out, const reply::State& state);

// Each throws a Refusal for a bad message, and gives nothing for an unknown type.
std::optional<ClientMessage> decode_client_message(const json::Node& node);
std::optional<ServerMessage> decode_server_message(const json::Node& node);

}  // namespace parlor
