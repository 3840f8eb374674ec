// Feeds a bot whatever a server might say, one line a message.
#include <cstdlib>

#include "client/bot/catalog.hpp"
#include "client/bot/conversation.hpp"
#include "protocol/codec.hpp"

namespace {

using namespace parlor;

// Solving a Chutes board takes as long as thousands of other inputs, so `hard` comes up seldom.
Level level_for(std::size_t size) {
  constexpr std::array quick{Level::easy, Level::normal, Level::daring};
  return size % 64 == 0 ? Level::hard : quick[size % quick.size()];
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bot::Conversation conversation(request::Join{"K7QD"}, [&](const AnyGame& game) {
    return bot::strategy_for(game, level_for(size), Random(1));
  });
  // Seated from the start, so that an input of one state reaches the strategies.
  conversation.react(reply::Joined{"K7QD", 0});

  json::Document document;
  for (std::string_view rest(reinterpret_cast<const char*>(data), size); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    std::optional<ServerMessage> message;
    try {
      message = decode_server_message(document.parse(line));
    } catch (const Refusal&) {
      continue;
    }
    if (!message) continue;
    const bot::Reaction reaction = conversation.react(*message);
    // Whatever it heard, what it says must be well formed.
    if (const auto* order = std::get_if<bot::Send>(&reaction)) {
      const std::string said = encode(order->message);
      if (!decode_client_message(document.parse(said))) std::abort();
    }
  }
  return 0;
}
