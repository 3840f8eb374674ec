#include "protocol/codec.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"

namespace parlor {
namespace {

template <class Message>
std::optional<Message> decode(const json::Node& node) {
  std::optional<Message> message(std::in_place);
  if (!json::Reader::read_message(node, *message)) message.reset();
  return message;
}

}  // namespace

std::optional<reply::Replay> reply::HistoryRow::known() const {
  try {
    auto replay = json::from_text<Replay>(json::to_text(*this));
    const bool fits = players_of(replay.game).contains(static_cast<int>(players.size()));
    return fits && version <= Replay::format_version ? std::optional(replay) : std::nullopt;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

std::optional<ClientMessage> decode_client_message(const json::Node& node) {
  return decode<ClientMessage>(node);
}

std::optional<ServerMessage> decode_server_message(const json::Node& node) {
  return decode<ServerMessage>(node);
}

}  // namespace parlor
