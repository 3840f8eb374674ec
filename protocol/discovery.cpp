#include "protocol/discovery.hpp"

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"

namespace parlor::discovery {
namespace {

// Anything can arrive on a UDP port, and none of it deserves an error.
template <class Message>
std::optional<Message> read_datagram(std::string_view datagram) {
  try {
    json::Document document;
    std::variant<Message> message;
    if (!json::Reader::read_message(document.parse(datagram), message)) return std::nullopt;
    return std::get<Message>(message);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace

std::string question() {
  std::string datagram = json::to_text(Discover{});
  datagram.resize(datagram_size, ' ');
  return datagram;
}

std::string answer(std::string_view datagram, const Server& server) {
  if (!read_datagram<Discover>(datagram)) return {};
  std::string text = json::to_text(server);
  return text.size() <= datagram.size() ? text : std::string();
}

std::optional<Server> read_answer(std::string_view datagram) {
  return read_datagram<Server>(datagram);
}

}  // namespace parlor::discovery
