// The real lobby and store, with no sockets, no threads and a clock that the test turns.
#pragma once

#include <deque>

#include "server/lobby.hpp"
#include "server/store/store.hpp"
#include "tests/support/sandbox.hpp"

namespace parlor::test {

class World;

class Client final : public server::Session {
 public:
  Client(World& world, std::shared_ptr<server::AddressQuota> quota)
      : Session(std::move(quota)), world_(world) {}

  // Sends a message and lets everything follow from it. Returns the error's code, or "".
  std::string say(const std::string& line);
  std::string say(const char* line) { return say(std::string(line)); }
  std::string say(const ClientMessage& message) { return say(encode(message)); }
  // Asks for a challenge, and answers it with this key and with proofs of any password and code.
  std::string sign_in(const sign_in::DeviceKey& device, request::Hello hello,
                      const std::string& code = "");
  void drop(bool lost = true);

  template <class Message>
  std::vector<Message> all() const {
    std::vector<Message> found;
    for (const auto& message : heard) {
      if (const auto* one = std::get_if<Message>(&message)) found.push_back(*one);
    }
    return found;
  }
  // Throws if none has come.
  template <class Message>
  Message last() const {
    for (auto index = heard.size(); index-- > 0;) {
      if (const auto* one = std::get_if<Message>(&heard[index])) return *one;
    }
    throw std::runtime_error("No " + std::string(Message::type) + " has come.");
  }
  reply::State state() const { return last<reply::State>(); }
  std::string match() const { return last<reply::Joined>().match; }
  template <class G>
  typename G::View view() const {
    return std::get<Scene<G>>(state().scene).view;
  }

  void write(std::string_view bytes) override;
  void close() override { closed = true; }
  bool congested() const override { return slow; }

  std::vector<ServerMessage> heard;
  std::string text;  // The same, as it was sent.
  bool closed = false;
  bool slow = false;

 private:
  World& world_;
};

class World final : public server::Bots, public server::Lan {
 public:
  // `prepare` may change the settings and put files in the data directory.
  explicit World(const std::function<void(World&)>& prepare = {});

  Client& connect(std::shared_ptr<server::AddressQuota> quota = {});
  Client& arrive(const std::string& name, bool bot = false);
  Client& arrive(const std::string& name, const sign_in::DeviceKey& device);
  // With the pass of the data directory.
  Client& arrive_as_owner(const std::string& name, bool is_private);
  Client& come_back(const std::string& token);
  // Ada and Bob at a table that has started.
  std::pair<Client&, Client&> start(const std::string& create);
  // Plays to the end with simple answers.
  void play_out(Client& first, Client& second);
  void forget_closed_clients();

  // Runs everything that is due now.
  void settle();
  void advance(server::Duration time);
  // Loses all that is not committed, and starts again.
  void crash();

  server::Lobby& lobby() { return running_->lobby; }
  server::Store& store() { return running_->store; }
  server::History& history() { return lobby().records().history; }
  const server::Services& services() { return running_->services; }
  Path leaderboard(const std::string& game) const { return dir / "leaderboards" / (game + ".csv"); }

  void hire(const std::string& token, Level level) override;
  void dismiss(const std::string& token) override { hired.erase(token); }
  bool is_open() const override { return hosting || !settings.on_demand; }
  reply::Hosting open(const request::Host& /*request*/) override {
    return {default_port, "", false, std::exchange(hosting, true)};
  }
  void close() override { hosting = false; }
  std::string web_address() const override { return ""; }
  void change_password(const std::string& password) override { settings.password = password; }

  Scratch dir;
  server::Settings settings;
  std::map<std::string, Level> hired;
  std::deque<server::Job> jobs;
  bool background_stalled = false;
  bool hosting = false;

 private:
  struct Running {
    explicit Running(World& world);

    server::Scheduler scheduler;
    server::Store store;
    server::LeaderboardFolder leaderboard_folder;
    server::Services services;
    server::Lobby lobby;
  };

  server::TimePoint now_{std::chrono::hours(1)};
  Random random_{1};
  std::vector<std::shared_ptr<Client>> clients_;
  std::optional<Running> running_;
};

}  // namespace parlor::test
