// This keyboard's visit to one server: a connection for each person, and what they are sent.
#pragma once

#include <deque>
#include <span>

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

struct Received {
  std::size_t person = 0;
  ServerMessage message;
};

// The types of a question and of its answers, by which its errors are known.
using Topic = std::span<const std::string_view>;
namespace topic {
inline constexpr std::array tables{request::Browse::type, reply::Tables::type};
inline constexpr std::array replay{request::Replay::type, reply::Frame::type};
inline constexpr std::array history{request::History::type};
inline constexpr std::array leaderboard{request::Leaderboard::type};
inline constexpr std::array saves{request::Saves::type};
inline constexpr std::array status{request::Status::type};
}  // namespace topic

// A 1.0 server names no request, so its errors may be about anything.
bool may_be_about(const reply::Error& error, Topic topic);

class ServerVisit {
 public:
  // Throws if `access` is local and the server cannot be had, or cannot be opened to the LAN.
  ServerVisit(Network& network, ServerAccess access, Identity first);

  const ServerAccess& access() const { return access_; }
  // Set if this visit keeps the server open to the LAN.
  const std::optional<reply::Hosting>& hosting() const { return hosting_; }
  const std::string& server_name() const { return server_name_; }
  const std::vector<Person>& people() const { return people_; }
  const Person& visitor() const { return people_.front(); }

  void add_person(Identity identity);
  void dismiss_guests();
  // Closes every link for good. The server keeps our seats, as for anybody who is away.
  void hang_up(const client::LinkTrouble& why);
  void send(const ClientMessage& message, std::size_t person = 0) { links_[person](message); }

  // Takes all the messages of these types, oldest first.
  template <class... Message>
  std::vector<Received> take_all() {
    return take_if(is_one_of<Message...>);
  }
  // The same, for answers of which only the newest matters.
  template <class Message>
  std::optional<Message> take() {
    auto all = take_all<Message>();
    if (all.empty()) return std::nullopt;
    return std::get<Message>(std::move(all.back().message));
  }
  // Takes the errors about a question, and gives the newest.
  std::optional<reply::Error> take_error(Topic topic);
  // Takes all that is news of a table, or a refusal of anything but a question.
  std::vector<Received> take_table_news();

 private:
  template <class... Message>
  static bool is_one_of(const ServerMessage& message) {
    return (std::holds_alternative<Message>(message) || ...);
  }

  void reach_local_server();
  void host(client::LocalServer& server, int port);
  Network::Link connect(std::size_t person);
  void on_trouble(std::size_t person, client::LinkTrouble trouble);
  void recover_from_crash();
  void receive(std::size_t person, const ServerMessage& message);
  std::vector<Received> take_if(const std::function<bool(const ServerMessage&)>& wanted);

  Network& network_;
  ServerAccess access_;
  std::unique_ptr<client::LocalServer> server_;
  int restarts_left_ = 3;  // A server that keeps crashing is given up.
  std::optional<reply::Hosting> hosting_;
  std::string server_name_;
  std::vector<Person> people_;
  std::deque<Received> inbox_;
  std::vector<Network::Link> links_;  // Last, so that they close before the lease does.
};

using VisitPtr = std::shared_ptr<ServerVisit>;

// What friends can type to reach a server of ours.
std::vector<std::string> lan_addresses(const ServerAccess& access);

}  // namespace parlor::tui
