// This keyboard's visit to one server: a connection for each person, and what they are sent.
#pragma once

#include <deque>
#include <span>

#include "client/net/local_server.hpp"
#include "client/tui/app/network.hpp"
#include "client/tui/app/profile.hpp"
#include "client/tui/model/tournament_mirror.hpp"

namespace parlor::tui {

// Person 0 makes the visit. Guests share the keyboard for the length of one table.
struct Person {
  Identity identity;
  bool connected = false;
  int welcomes = 0;
  std::optional<client::LinkTrouble> trouble{};

  bool rejoined = false;  // The last welcome gave back a place at a table.
  bool stalled = false;   // Turned away for now. Only try_again() or give_up() moves things on.
  std::vector<ClientMessage> held{};  // Until the first welcome, which may take several links.

  // Which one they are on, counted in welcomes.
  std::optional<int> connection() const {
    return connected ? std::optional(welcomes) : std::nullopt;
  }
  bool lost() const { return trouble && !trouble->retrying; }
  bool waits_for_name() const {
    return trouble && trouble->retrying && trouble->code == code::name_owned;
  }
  bool sent_away() const {
    return lost() && (trouble->code == code::kicked || trouble->code == code::banned);
  }
};

struct ChangedKey {
  client::ServerIdentity before;
  client::ServerIdentity now;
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
inline constexpr std::array tournaments{request::Tournaments::type};
inline constexpr std::array tournament_games{request::TournamentGames::type};
inline constexpr std::array tournament{request::Organise::type, request::StandingsCsv::type,
                                       request::LeaveTournament::type, reply::Tournament::type};
inline constexpr std::array status{request::Status::type};
inline constexpr std::array add_device{request::AddDevice::type};
inline constexpr std::array roster{request::Admin::type, reply::Roster::type};
inline constexpr std::array people{request::People::type, request::LobbyChat::type,
                                   request::Decline::type};
inline constexpr std::array ratings{request::Ratings::type};
inline constexpr std::array player{request::Player::type};
}  // namespace topic

// A 1.0 server names no request, so its errors may be about anything.
bool may_be_about(const reply::Error& error, Topic topic);

class ServerVisit {
 public:
  // Throws if `access` is local and the server cannot be had, or cannot be opened to the LAN, or if
  // the device's key is damaged.
  ServerVisit(Network& network, Profile& profile, ServerAccess access, Identity first);

  const ServerAccess& access() const { return access_; }
  // Set if this visit keeps the server open to the LAN.
  const std::optional<reply::Hosting>& hosting() const { return hosting_; }
  // It runs for as long as this is kept. Null unless the visit is local.
  std::shared_ptr<client::LocalServer> local_server() const { return server_; }
  const std::string& server_name() const { return server_name_; }
  const std::string& fingerprint() const { return server_identity_.fingerprint; }
  // Whether the server takes our word as its host's.
  bool is_in_charge() const { return access_.local && access_.open_to_lan; }
  const std::vector<Person>& people() const { return people_; }
  const Person& visitor() const { return people_.front(); }
  TournamentMirror& tournament() { return tournament_; }
  // The page of those on the server that was last sent.
  const reply::People& everybody() const { return everybody_; }
  // The latest that is of use away from a table.
  const std::optional<reply::Notice>& notice() const { return notice_; }
  // One about storage stays until that is mended.
  void dismiss_notice();

  void add_person(Identity identity);
  void dismiss_guests();
  // Closes every link for good. The server keeps our seats, as for anybody who is away.
  void hang_up(const client::LinkTrouble& why);
  void send(const ClientMessage& message, std::size_t person = 0);
  // Once the server has agreed, hosting goes on with it, now and next time.
  void change_password(const std::string& password);

  // While this is set, nothing is proved to the server.
  const std::optional<ChangedKey>& changed_key() const { return changed_key_; }
  void trust_changed_key();
  // For somebody who waits for a name. The code is from another of that name's devices.
  void try_again(std::size_t person, const std::string& device_code = "");
  void try_as(std::size_t person, const std::string& name);
  void give_up(std::size_t person, const std::string& why);
  // Why the last code was not taken.
  std::optional<std::string> take_code_complaint() { return std::exchange(code_complaint_, {}); }
  // For one screen at a time to ask about those: null for as long as the last one given is kept.
  std::shared_ptr<void> claim_question();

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
  // Takes only the errors that name one of these requests.
  std::vector<reply::Error> take_named_errors(Topic topic);
  // Takes the errors about a question, and gives the newest.
  std::optional<reply::Error> take_error(Topic topic);
  // Takes all that is news of a table, or a refusal of anything but a question.
  std::vector<Received> take_table_news();
  // Replaces that news with all there is to know of the table to which a tournament has called us.
  void repeat_table_news();

 private:
  template <class... Message>
  static bool is_one_of(const ServerMessage& message) {
    return (std::holds_alternative<Message>(message) || ...);
  }

  void reach_local_server();
  void host(client::LocalServer& server, int port);
  Network::Link connect(std::size_t person, const std::string& device_code = "");
  bool trusts(const client::ServerIdentity& server);
  void on_trouble(std::size_t person, client::LinkTrouble trouble);
  void recover_from_crash();
  void receive(std::size_t person, const ServerMessage& message);
  std::vector<Received> take_if(const std::function<bool(const ServerMessage&)>& wanted);

  Network& network_;
  Profile& profile_;
  sign_in::DeviceKey key_;
  ServerAccess access_;
  std::shared_ptr<client::LocalServer> server_;
  int restarts_left_ = 3;  // A server that keeps crashing is given up.
  std::optional<reply::Hosting> hosting_;
  std::string server_name_;
  client::ServerIdentity server_identity_;
  std::optional<ChangedKey> changed_key_;
  std::string cannot_check_key_;  // Why not.
  std::optional<std::string> code_complaint_;
  std::optional<std::string> next_password_;
  std::weak_ptr<void> question_;
  std::vector<Person> people_;
  TournamentMirror tournament_;
  reply::People everybody_;
  std::optional<reply::Notice> notice_;
  std::deque<Received> inbox_;
  std::vector<Network::Link> links_;  // Last, so that they close before the lease does.
};

using VisitPtr = std::shared_ptr<ServerVisit>;

// What friends can type to reach a server of ours.
std::vector<std::string> lan_addresses(const ServerAccess& access);

}  // namespace parlor::tui
