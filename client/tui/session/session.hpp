// This keyboard's visit to one server: a connection for each person, and the mail that they get.
#pragma once

#include <deque>

#include "client/net/local_server.hpp"
#include "client/tui/app/network.hpp"
#include "client/tui/app/profile.hpp"

namespace parlor::tui {

// Person 0 makes the visit. Guests share the keyboard for the length of one table.
struct Person {
  Identity identity;
  bool connected = false;
  int welcomes = 0;
  std::optional<client::LinkTrouble> trouble{};

  bool lost() const { return trouble && !trouble->retrying; }
};

struct Letter {
  std::size_t person = 0;
  ServerMessage message;
};

class Session {
 public:
  // Starts a server of our own if `venue` has a `data_dir`, or no address. Throws if that fails.
  Session(Network& network, Venue venue, Identity first);

  const Venue& venue() const { return venue_; }
  // Whether the server stops when the session ends.
  bool runs_server() const { return server_ != nullptr; }
  const std::string& server_name() const { return server_name_; }
  const std::vector<Person>& people() const { return people_; }
  const Person& visitor() const { return people_.front(); }

  void add_person(Identity identity);
  void dismiss_guests();
  void send(const ClientMessage& message, std::size_t person = 0) { links_[person](message); }

  // Takes all the mail of these types, oldest first.
  template <class... Message>
  std::vector<Letter> take_all() {
    return take_if(
        [](const ServerMessage& one) { return (std::holds_alternative<Message>(one) || ...); });
  }
  // The same, for answers of which only the newest matters.
  template <class Message>
  std::optional<Message> take() {
    auto letters = take_all<Message>();
    if (letters.empty()) return std::nullopt;
    return std::get<Message>(std::move(letters.back().message));
  }

 private:
  void start_server();
  Network::Link connect(std::size_t person);
  void on_trouble(std::size_t person, client::LinkTrouble trouble);
  void restart_server();
  void receive(std::size_t person, const ServerMessage& message);
  std::vector<Letter> take_if(bool (*wanted)(const ServerMessage&));

  Network& network_;
  Venue venue_;
  std::unique_ptr<client::LocalServer> server_;
  int restarts_left_ = 3;  // A server that keeps crashing is given up.
  std::string pass_;
  std::string server_name_;
  std::vector<Person> people_;
  std::deque<Letter> mail_;
  std::vector<Network::Link> links_;  // Last, so that they close before our server stops.
};

using SessionPtr = std::shared_ptr<Session>;

// What friends can type to reach a server of ours.
std::vector<std::string> lan_addresses(const Venue& venue);

}  // namespace parlor::tui
