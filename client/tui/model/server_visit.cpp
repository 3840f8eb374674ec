#include "client/tui/model/server_visit.hpp"

#include "platform/system.hpp"
#include "protocol/skip_to.hpp"

namespace parlor::tui {

bool may_be_about(const reply::Error& error, Topic topic) {
  return !error.request || std::ranges::count(topic, *error.request) > 0;
}

ServerVisit::ServerVisit(Network& network, Profile& profile, ServerAccess access, Identity first)
    : network_(network), profile_(profile), key_(profile.device_key()), access_(std::move(access)) {
  if (access_.local) reach_local_server();
  add_person(std::move(first));
}

void ServerVisit::reach_local_server() {
  hosting_.reset();
  auto server = std::make_shared<client::LocalServer>();
  // If we have hosted before, guests are trying to come back to that port.
  const int old_port = access_.address.host.empty() ? 0 : access_.address.port;
  if (access_.open_to_lan && access_.password_source != PasswordSource::unknown)
    host(*server, old_port);
  access_.address = server->contact().address;
  if (access_.open_to_lan) access_.address.port = hosting_ ? hosting_->port : old_port;
  server_identity_.fingerprint = server->contact().fingerprint;
  server_ = std::move(server);
}

void ServerVisit::host(client::LocalServer& server, int port) {
  bool knows_password = !access_.password.empty();
  try {
    hosting_ = server.host({access_.lan_name, access_.password, port});
  } catch (const ErrorReply& error) {
    if (error.code != code::bad_password || access_.password_source == PasswordSource::typed) throw;
    // It is open already, on other terms. If it has closed this instant, throwing closes it again.
    const reply::Hosting found = server.host({access_.lan_name, "", port});
    if (!found.already) throw;
    hosting_ = found;
    knows_password = false;
  }
  const bool locked_by_another = hosting_->already && hosting_->password && !knows_password;
  access_.password_source =
      locked_by_another ? PasswordSource::unknown : PasswordSource::remembered;
  if (hosting_->already) access_.lan_name = hosting_->name;
}

void ServerVisit::add_person(Identity identity) {
  people_.push_back({std::move(identity)});
  links_.push_back(connect(people_.size() - 1));
}

Network::Link ServerVisit::connect(std::size_t person, const std::string& device_code) {
  const Identity& identity = people_[person].identity;
  request::Hello hello{.name = identity.name, .is_private = access_.is_private()};
  if (!identity.token.empty()) hello.token = identity.token;
  if (!access_.password.empty()) hello.password = access_.password;

  client::Credentials credentials{.trusts = std::bind_front(&ServerVisit::trusts, this)};
  if (server_) credentials = client::owner_credentials(server_->contact());
  credentials.key = key_;
  credentials.code = device_code;
  // Our own server comes back at another address, if at all, so there is no use in waiting for it.
  Network::Link link = network_.connect(
      server_ ? server_->contact().address : access_.address, hello,
      {[this, person](const ServerMessage& message) { receive(person, message); },
       [this, person](const client::LinkTrouble& trouble) { on_trouble(person, trouble); }},
      server_ ? Millis(500) : client::Connection::usual_patience, std::move(credentials));
  for (const ClientMessage& message : people_[person].held) link(message);
  people_[person].stalled = false;
  return link;
}

void ServerVisit::send(const ClientMessage& message, std::size_t person) {
  if (people_[person].welcomes == 0) people_[person].held.push_back(message);
  links_[person](message);
}

void ServerVisit::change_password(const std::string& password) {
  next_password_ = password;
  send(request::Admin{{0, 0}, AdminAction::password, "", password});
}

bool ServerVisit::trusts(const client::ServerIdentity& server) {
  if (server.fingerprint == fingerprint()) return true;
  try {
    // In mid-visit, even a server that we know is not the one that we were at.
    const auto before =
        fingerprint().empty() ? profile_.known_servers().meet(server) : server_identity_;
    if (before) {
      // The key that the user is being shown is the one that they may trust.
      if (!changed_key_) changed_key_ = {*before, server};
      return false;
    }
  } catch (const std::runtime_error& error) {
    cannot_check_key_ = error.what();
    return false;
  }
  server_identity_ = server;
  return true;
}

void ServerVisit::trust_changed_key() {
  if (!changed_key_) return;
  profile_.known_servers().trust(changed_key_->now);
  server_identity_ = std::exchange(changed_key_, {})->now;
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (people_[person].stalled) try_again(person);
  }
}

void ServerVisit::try_again(std::size_t person, const std::string& device_code) {
  links_[person] = connect(person, device_code);
}

void ServerVisit::try_as(std::size_t person, const std::string& name) {
  people_[person].identity = {name};
  people_[person].trouble.reset();
  try_again(person);
}

void ServerVisit::give_up(std::size_t person, const std::string& why) {
  links_[person] = [](const ClientMessage&) {};
  people_[person].stalled = false;
  people_[person].trouble = {false, std::string(code::name_owned), why};
}

std::shared_ptr<void> ServerVisit::claim_question() {
  if (!question_.expired()) return nullptr;
  auto claim = std::make_shared<int>();
  question_ = claim;
  return claim;
}

void ServerVisit::on_trouble(std::size_t person, client::LinkTrouble trouble) {
  Person& refused = people_[person];
  if (refused.waits_for_name() &&
      (trouble.code == code::bad_code || trouble.code == code::too_fast)) {
    code_complaint_ = trouble.message;
    refused.stalled = true;
    return;
  }
  if (trouble.code == code::name_owned || (trouble.code == code::untrusted && changed_key_)) {
    trouble.retrying = refused.stalled = true;
  } else if (trouble.code == code::untrusted && !cannot_check_key_.empty()) {
    trouble.message = cannot_check_key_;
  }
  // A server that was told to stop says so. One with another pass or key is a new one.
  const bool crashed = server_ && !trouble.retrying &&
                       (trouble.code.empty() || trouble.code == code::bad_password ||
                        trouble.code == code::untrusted);
  if (crashed && restarts_left_ > 0) {
    try {
      return recover_from_crash();
    } catch (const std::runtime_error& error) {
      trouble.message = std::string("The server stopped, and cannot start again. ") + error.what();
    }
  } else if (crashed) {
    trouble.message = "The server keeps stopping. Its games are kept: start Parlor again to go on.";
  }
  people_[person].connected = false;
  people_[person].trouble = std::move(trouble);
}

// Its journal brings every table back, so this looks like any other rejoin.
void ServerVisit::recover_from_crash() {
  --restarts_left_;
  access_ = profile_.with_latest_password(access_);
  reach_local_server();
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (!people_[person].lost()) links_[person] = connect(person);
  }
}

void ServerVisit::dismiss_notice() {
  if (notice_ && notice_->code != code::storage) notice_.reset();
}

void ServerVisit::dismiss_guests() {
  links_.resize(1);
  people_.resize(1);
  std::erase_if(inbox_, [](const Received& received) { return received.person > 0; });
}

void ServerVisit::hang_up(const client::LinkTrouble& why) {
  std::ranges::fill(links_, Network::Link([](const ClientMessage&) {}));
  for (Person& person : people_) person = {person.identity, false, person.welcomes, why};
  changed_key_.reset();
}

void ServerVisit::receive(std::size_t person, const ServerMessage& message) {
  if (const auto* welcome = std::get_if<reply::Welcome>(&message)) {
    Person& greeted = people_[person];
    greeted = {{welcome->name.empty() ? greeted.identity.name : welcome->name, welcome->token},
               true,
               greeted.welcomes + 1,
               std::nullopt,
               welcome->rejoined};
    server_name_ = welcome->server;
    if (person == 0) notice_.reset();
  } else if (const auto* everybody = std::get_if<reply::People>(&message)) {
    everybody_ = *everybody;
    return;
  } else if (const auto* notice = std::get_if<reply::Notice>(&message)) {
    if (notice->code != code::new_password && notice->code != code::declined) notice_ = *notice;
    if (notice->code == code::storage_restored) notice_.reset();
  } else if (const auto* renamed = std::get_if<reply::Renamed>(&message)) {
    people_[person].identity.name = renamed->name;
  } else if (const auto* error = std::get_if<reply::Error>(&message)) {
    if (error->request == request::Admin::type) next_password_.reset();
  } else if (const auto* roster = std::get_if<reply::Roster>(&message);
             roster != nullptr && !roster->done.empty() && next_password_) {
    access_.password = *std::exchange(next_password_, {});
    if (hosting_) {
      hosting_->password = !access_.password.empty();
      hosting_->already = false;
      access_.password_source = PasswordSource::remembered;
    }
    profile_.remember_hosting(access_);
  }
  if (person == 0 && tournament_.receive(message)) return;
  // Screens take what they expect at once, so only what nobody asked for can pile up.
  constexpr std::size_t inbox_size = 1024;
  if (inbox_.size() == inbox_size) inbox_.pop_front();
  inbox_.push_back({person, message});
}

std::vector<Received> ServerVisit::take_if(
    const std::function<bool(const ServerMessage&)>& wanted) {
  std::vector<Received> taken;
  std::erase_if(inbox_, [&](const Received& received) {
    if (wanted(received.message)) taken.push_back(received);
    return wanted(received.message);
  });
  return taken;
}

std::vector<reply::Error> ServerVisit::take_named_errors(Topic topic) {
  std::vector<reply::Error> errors;
  for (Received& received : take_if([&](const ServerMessage& message) {
         const auto* error = std::get_if<reply::Error>(&message);
         return error != nullptr && error->request && may_be_about(*error, topic);
       }))
    errors.push_back(std::get<reply::Error>(std::move(received.message)));
  return errors;
}

std::optional<reply::Error> ServerVisit::take_error(Topic topic) {
  auto errors = take_if([&](const ServerMessage& message) {
    const auto* error = std::get_if<reply::Error>(&message);
    return error != nullptr && may_be_about(*error, topic);
  });
  if (errors.empty()) return std::nullopt;
  return std::get<reply::Error>(std::move(errors.back().message));
}

void ServerVisit::repeat_table_news() {
  take_table_news();
  for (ServerMessage& message : tournament_.answer_call())
    inbox_.push_back({0, std::move(message)});
}

std::vector<Received> ServerVisit::take_table_news() {
  static constexpr std::array<Topic, 11> questions{
      topic::tables, topic::replay,  topic::history,    topic::leaderboard,
      topic::saves,  topic::status,  topic::add_device, topic::roster,
      topic::people, topic::ratings, topic::player};
  return take_if([](const ServerMessage& message) {
    if (const auto* error = std::get_if<reply::Error>(&message)) {
      if (error->request && may_be_about(*error, topic::tournament)) return false;
      return !error->request || std::ranges::none_of(questions, [&](Topic question) {
        return may_be_about(*error, question);
      });
    }
    return is_one_of<reply::Welcome, reply::Joined, reply::Left, reply::Table, reply::State,
                     reply::Waiting, reply::Clock, reply::Chat, reply::Notice, reply::Renamed>(
        message);
  });
}

std::vector<std::string> lan_addresses(const ServerAccess& access) {
  std::vector<std::string> addresses;
  if (!access.open_to_lan) return addresses;
  for (const auto& interface : platform::interfaces()) {
    if (!interface.loopback)
      addresses.push_back(Address{interface.address, access.address.port}.short_text());
  }
  if (addresses.empty()) addresses.push_back(access.address.short_text());
  return addresses;
}

}  // namespace parlor::tui
