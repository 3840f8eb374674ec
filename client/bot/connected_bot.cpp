#include "client/bot/connected_bot.hpp"

#include "client/bot/seed.hpp"

namespace parlor::bot {
namespace {

constexpr int max_names = 20;

// Small numbers read best, but a crowd of bots would all try the same ones.
std::string numbered(const std::string& nickname, int tried) {
  if (tried == 0) return nickname;
  const int number = tried < 4 ? tried + 1 : 5 + fresh_seed() % 99'995;
  return nickname + " " + std::to_string(number);
}

}  // namespace

ConnectedBot::ConnectedBot(asio::io_context& io, Address address, request::Hello hello,
                           client::Credentials credentials, std::string nickname,
                           Conversation conversation,
                           std::function<void(const StopPlaying&)> on_stop)
    : io_(io),
      address_(std::move(address)),
      hello_(std::move(hello)),
      credentials_(std::move(credentials)),
      nickname_(std::move(nickname)),
      conversation_(std::move(conversation)),
      on_stop_(std::move(on_stop)),
      timer_(io) {
  hello_.bot = true;
  connect();
}

void ConnectedBot::connect() {
  request::Hello hello = hello_;
  if (hello.name.empty()) hello.name = numbered(nickname_, names_tried_++);
  connection_ = std::make_unique<client::Connection>(
      io_, address_, std::move(hello),
      client::Connection::Handlers{
          [this](const ServerMessage& message) { carry_out(conversation_.react(message)); },
          [this](const client::LinkTrouble& trouble) { on_trouble(trouble); }},
      client::Connection::usual_patience, credentials_);
}

void ConnectedBot::on_trouble(const client::LinkTrouble& trouble) {
  if (trouble.retrying) return cancel_send();
  if ((trouble.code == code::name_taken || trouble.code == code::name_owned) &&
      hello_.name.empty() && names_tried_ < max_names) {
    return connect();
  }
  carry_out(StopPlaying{true, trouble.message});
}

void ConnectedBot::carry_out(const Reaction& reaction) {
  if (std::holds_alternative<NoChange>(reaction)) return;
  cancel_send();
  if (const auto* order = std::get_if<Send>(&reaction)) send(*order);
  if (const auto* ending = std::get_if<StopPlaying>(&reaction)) {
    connection_.reset();
    on_stop_(*ending);
  }
}

void ConnectedBot::send(const Send& order) {
  if (order.delay == Millis(0)) return connection_->send(order.message);
  unsent_ = std::make_shared<ClientMessage>(order.message);
  timer_.expires_after(order.delay);
  timer_.async_wait([this, unsent = std::weak_ptr(unsent_)](const boost::system::error_code&) {
    if (const auto message = unsent.lock()) connection_->send(*message);
  });
}

void ConnectedBot::cancel_send() {
  unsent_.reset();
  timer_.cancel();
}

}  // namespace parlor::bot
