#include "tests/support/players.hpp"

#include <charconv>
#include <format>

namespace parlor::test {
namespace {

bool includes(std::string_view line, std::string_view part) { return line.contains(part); }

}  // namespace

std::string create_line(std::string_view game, std::string_view more) {
  return std::format(R"({{"type":"create","game":"{}","options":{{"players":2,"pace":0{}}}}})",
                     game, more);
}

int number_after(std::string_view line, std::string_view key) {
  const auto at = line.find(key);
  int number = -1;
  if (at != std::string_view::npos) {
    std::from_chars(line.data() + at + key.size() + 2, line.data() + line.size(), number);
  }
  return number;
}

bool is_state(std::string_view line) { return line.starts_with(R"({"type":"state")"); }

bool is_last_state(std::string_view line) {
  return is_state(line) && !line.ends_with(R"("result":null})");
}

std::string_view view_in(std::string_view state) {
  const auto begin = state.find(R"("view")");
  return state.substr(begin, state.find(R"("events")") - begin);
}

std::string simple_answer(std::string_view line, Seat seat) {
  if (!is_state(line)) return {};
  const auto waiting = line.substr(line.find(R"("waiting":[)"));
  if (!waiting.substr(0, waiting.find(']')).contains(static_cast<char>('0' + seat))) {
    return {};
  }
  const std::string seq = R"(,"seq":)" + std::to_string(number_after(line, "seq")) + "}\n";
  if (includes(line, R"("game":"tankwar")")) return R"({"type":"move","action":"left")" + seq;
  if (includes(line, R"("game":"chutes")")) {
    return (includes(line, R"("dice":null)") ? R"({"type":"roll")" : R"({"type":"move")") + seq;
  }
  const auto bugs = line.substr(line.find(R"("bugs")"));
  return std::format(R"({{"type":"move","x":{},"y":{}{})", number_after(bugs, "\"x") + 32,
                     number_after(bugs, "\"y") + 32, seq);
}

Pair::Pair(const Address& address, const std::string& create, const std::string& name)
    : peers{Peer(address, name + " A"), Peer(address, name + " B")} {
  peers[0].send(create);
  match = peers[0].expect<reply::Joined>().match;
  peers[1].send(request::Join{match});
  peers[1].expect<reply::Joined>();
  peers[0].send(request::Start{});
}

reply::State Pair::play_out() {
  for (;;) {
    reply::State state;
    for (const Seat seat : {0, 1}) {
      state = peers[seat].expect<reply::State>();
      peers[seat].write(simple_answer(encode(state), seat));
    }
    if (state.result) return state;
  }
}

}  // namespace parlor::test
