// A crowd signs in over TLS, with new keys, while matches run.
#include <future>

#include <poll.h>
#include <sys/socket.h>

#include "tests/bench/crowd.hpp"

namespace parlor::test {
namespace {

// It holds back what it has to say, so that a whole crowd can take each step at once.
class Newcomer {
 public:
  Newcomer(const Address& server, std::string name) : peer_(server), name_(std::move(name)) {
    tls_.receive({}, heard_, unsent_);
  }

  void speak() { peer_.write(std::exchange(unsent_, {})); }

  void finish_handshake() {
    while (!tls_.ready()) listen();
    tls_.send(encode(ClientMessage(request::Challenge{})), unsent_);
  }

  void answer_challenge() {
    const sign_in::Statement statement{tls_.peer_fingerprint(), tls_.binding(),
                                       text_after(next_line(), "nonce"), key_.public_key(), name_};
    tls_.send(encode(ClientMessage(request::Hello{
                  .name = name_, .key = statement.key, .signature = key_.sign(statement)})),
              unsent_);
  }

  void await_welcome() {
    const std::string line = next_line();
    if (!has_type(line, "welcome")) throw std::runtime_error("Not a welcome: " + line);
  }

 private:
  void listen() {
    pollfd readable{peer_.socket(), POLLIN, 0};
    std::array<char, 4096> block{};
    const auto size = ::poll(&readable, 1, static_cast<int>(Millis(patience).count())) > 0
                          ? ::recv(peer_.socket(), block.data(), block.size(), 0)
                          : 0;
    if (size <= 0) throw std::runtime_error(std::format("{} got no answer.", name_));
    tls_.receive({block.data(), static_cast<std::size_t>(size)}, heard_, unsent_);
  }

  std::string next_line() {
    while (!heard_.ends_with('\n')) listen();
    return std::exchange(heard_, {});
  }

  Peer peer_;
  std::string name_;
  sign_in::DeviceKey key_ = sign_in::DeviceKey::generate();
  platform::TlsStream tls_{platform::TlsContext::for_clients()};
  std::string heard_;
  std::string unsent_;
};

bool sign_in_at_once(int people) {
  Server server({"--hello-seconds", "300"});  // Making 10,000 handshakes can take us a minute.
  Crowd crowd(server.address());
  crowd.add(20, {endless_tankwar, {10, 30}});
  std::deque<Newcomer> newcomers;
  const double cpu_before = cpu_seconds(server.process().pid());
  const auto measure = [&](const std::string& step, const std::function<void()>& action) {
    crowd.tallies.replies = {};
    auto time = std::async(std::launch::async, time_of, action);
    while (time.wait_for(0s) != std::future_status::ready) crowd.io.run_for(10ms);
    report(std::format("{} {}", people, step), time.get());
    report("  reply in matches", crowd.tallies.replies.summary());
  };
  const auto all_at_once = [&](void (Newcomer::*then)()) {
    return [&newcomers, then] {
      std::ranges::for_each(newcomers, &Newcomer::speak);
      std::ranges::for_each(newcomers, then);
    };
  };
  measure("connect", [&] {
    for (int count = 0; count < people; ++count)
      newcomers.emplace_back(server.address(), std::format("Guest {}", count));
  });
  measure("shake hands", all_at_once(&Newcomer::finish_handshake));
  measure("ask for a challenge", all_at_once(&Newcomer::answer_challenge));
  measure("say hello", all_at_once(&Newcomer::await_welcome));
  report("  the server", std::format("{:.2f} s of CPU, {:.0f} MiB",
                                     cpu_seconds(server.process().pid()) - cpu_before,
                                     resident_mib(server.process().pid())));
  return crowd.tallies.surprises == 0;
}

}  // namespace

bool bench_sign_ins() { return sign_in_at_once(1000) && sign_in_at_once(10'000); }

}  // namespace parlor::test
