#include "protocol/codec.hpp"
#include "protocol/json/reader.hpp"

namespace parlor {
namespace {

template <class Message>
std::optional<Message> decode(const json::Node& node) {
  std::optional<Message> message(std::in_place);
  if (!json::Reader::read_message(node, *message)) message.reset();
  return message;
}

}  // namespace

std::optional<ClientMessage> decode_client_message(const json::Node& node) {
  return decode<ClientMessage>(node);
}

std::optional<ServerMessage> decode_server_message(const json::Node& node) {
  return decode<ServerMessage>(node);
}

}  // namespace parlor
