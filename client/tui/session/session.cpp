#include "client/tui/session/session.hpp"

#include "platform/system.hpp"

namespace parlor::tui {

Session::Session(Network& network, Venue venue, Identity first)
    : network_(network), venue_(std::move(venue)) {
  if (venue_.is_ours() || venue_.address.host.empty()) start_server();
  add_person(std::move(first));
}

void Session::start_server() {
  client::LocalServer::Options options{venue_.open_to_lan, venue_.lan_name, venue_.password};
  if (venue_.is_ours()) options.data_dir = venue_.data_dir;
  try {
    server_ = std::make_unique<client::LocalServer>(options);
    venue_.data_dir = server_->data_dir();
    venue_.address = server_->address();
  } catch (const client::LocalServer::InUse&) {
    if (!venue_.is_ours() || !read_contact(venue_.data_dir)) throw;
  }
  // Its pass opens the server whatever password its settings give it.
  if (const auto contact = read_contact(venue_.data_dir)) {
    if (!server_) venue_.address = contact->address;
    pass_ = contact->pass;
  }
}

void Session::add_person(Identity identity) {
  const std::size_t index = people_.size();
  request::Hello hello{.name = identity.name};
  if (!identity.token.empty()) hello.token = identity.token;
  if (!venue_.password.empty()) hello.password = venue_.password;
  if (!pass_.empty()) hello.password = pass_;
  people_.push_back({std::move(identity)});

  client::Connection::Handlers handlers{
      [this, index](const ServerMessage& message) { receive(index, message); },
      [this, index](const client::LinkTrouble& trouble) {
        people_[index].connected = false;
        people_[index].trouble = trouble;
      }};
  // Nobody but us would start our own server again, so there is no use in waiting for it.
  const Millis patience = runs_server() ? Millis(500) : std::chrono::minutes(5);
  links_.push_back(network_.connect(venue_.address, hello, std::move(handlers), patience));
}

void Session::dismiss_guests() {
  links_.resize(1);
  people_.resize(1);
  std::erase_if(mail_, [](const Letter& letter) { return letter.person > 0; });
}

void Session::receive(std::size_t person, const ServerMessage& message) {
  if (const auto* welcome = std::get_if<reply::Welcome>(&message)) {
    Person& greeted = people_[person];
    greeted = {{welcome->name.empty() ? greeted.identity.name : welcome->name, welcome->token},
               true,
               greeted.welcomes + 1};
    server_name_ = welcome->server;
  }
  // Screens take what they expect at once, so only what nobody asked for can pile up.
  constexpr std::size_t most_mail = 1024;
  if (mail_.size() == most_mail) mail_.pop_front();
  mail_.push_back({person, message});
}

std::vector<Letter> Session::take_if(bool (*wanted)(const ServerMessage&)) {
  std::vector<Letter> taken;
  std::erase_if(mail_, [&](const Letter& letter) {
    if (wanted(letter.message)) taken.push_back(letter);
    return wanted(letter.message);
  });
  return taken;
}

std::vector<std::string> lan_addresses(const Venue& venue) {
  std::vector<std::string> addresses;
  if (!venue.open_to_lan) return addresses;
  for (const auto& interface : platform::interfaces()) {
    if (!interface.loopback)
      addresses.push_back(Address{interface.address, venue.address.port}.short_text());
  }
  if (addresses.empty()) addresses.push_back(venue.address.short_text());
  return addresses;
}

}  // namespace parlor::tui
