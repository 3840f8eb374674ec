#include "client/tui/model/server_visit.hpp"

#include "platform/system.hpp"
#include "protocol/skip_to.hpp"

namespace parlor::tui {

bool may_be_about(const reply::Error& error, Topic topic) {
  return !error.request || std::ranges::count(topic, *error.request) > 0;
}

ServerVisit::ServerVisit(Network& network, ServerAccess access, Identity first)
    : network_(network), access_(std::move(access)) {
  if (access_.local) reach_local_server();
  add_person(std::move(first));
}

void ServerVisit::reach_local_server() {
  hosting_.reset();
  auto server = std::make_unique<client::LocalServer>();
  // If we have hosted before, guests are trying to come back to that port.
  const int old_port = access_.address.host.empty() ? 0 : access_.address.port;
  if (access_.open_to_lan && access_.password_source != PasswordSource::unknown)
    host(*server, old_port);
  access_.address = server->contact().address;
  if (access_.open_to_lan) access_.address.port = hosting_ ? hosting_->port : old_port;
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

Network::Link ServerVisit::connect(std::size_t person) {
  const Identity& identity = people_[person].identity;
  request::Hello hello{.name = identity.name, .is_private = access_.is_private()};
  if (!identity.token.empty()) hello.token = identity.token;
  if (!access_.password.empty()) hello.password = access_.password;

  client::Connection::Handlers handlers{
      [this, person](const ServerMessage& message) { receive(person, message); },
      [this, person](const client::LinkTrouble& trouble) { on_trouble(person, trouble); }};
  if (!server_)
    return network_.connect(access_.address, hello, std::move(handlers), std::chrono::minutes(5),
                            {});
  // It comes back at another address, if at all, so there is no use in waiting for it.
  return network_.connect(server_->contact().address, hello, std::move(handlers), Millis(500),
                          client::owner_credentials(server_->contact()));
}

void ServerVisit::on_trouble(std::size_t person, client::LinkTrouble trouble) {
  // A server that was told to stop says so. One that refuses the pass is a new one.
  const bool crashed =
      server_ && !trouble.retrying && (trouble.code.empty() || trouble.code == code::bad_password);
  if (crashed && restarts_left_ > 0) {
    try {
      return recover_from_crash();
    } catch (const std::runtime_error& error) {
      trouble.message = std::string("The server stopped, and cannot start again. ") + error.what();
    }
  }
  people_[person].connected = false;
  people_[person].trouble = std::move(trouble);
}

// Its journal brings every table back, so this looks like any other rejoin.
void ServerVisit::recover_from_crash() {
  --restarts_left_;
  reach_local_server();
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (!people_[person].lost()) links_[person] = connect(person);
  }
}

void ServerVisit::dismiss_guests() {
  links_.resize(1);
  people_.resize(1);
  std::erase_if(inbox_, [](const Received& received) { return received.person > 0; });
}

void ServerVisit::hang_up(const client::LinkTrouble& why) {
  std::ranges::fill(links_, Network::Link([](const ClientMessage&) {}));
  for (Person& person : people_) person = {person.identity, false, person.welcomes, why};
}

void ServerVisit::receive(std::size_t person, const ServerMessage& message) {
  if (const auto* welcome = std::get_if<reply::Welcome>(&message)) {
    Person& greeted = people_[person];
    greeted = {{welcome->name.empty() ? greeted.identity.name : welcome->name, welcome->token},
               true,
               greeted.welcomes + 1};
    server_name_ = welcome->server;
  }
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

std::optional<reply::Error> ServerVisit::take_error(Topic topic) {
  auto errors = take_if([&](const ServerMessage& message) {
    const auto* error = std::get_if<reply::Error>(&message);
    return error != nullptr && may_be_about(*error, topic);
  });
  if (errors.empty()) return std::nullopt;
  return std::get<reply::Error>(std::move(errors.back().message));
}

std::vector<Received> ServerVisit::take_table_news() {
  static constexpr std::array<Topic, 6> questions{topic::tables,      topic::replay, topic::history,
                                                  topic::leaderboard, topic::saves,  topic::status};
  return take_if([](const ServerMessage& message) {
    if (const auto* error = std::get_if<reply::Error>(&message)) {
      return !error->request || std::ranges::none_of(questions, [&](Topic question) {
        return may_be_about(*error, question);
      });
    }
    return is_one_of<reply::Welcome, reply::Joined, reply::Left, reply::Table, reply::State,
                     reply::Clock, reply::Chat, reply::Notice>(message);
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
