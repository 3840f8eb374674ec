#include "client/tankwar/mailbox.hpp"

#include <boost/asio/io_context.hpp>

#include "client/script/interrupt.hpp"

namespace parlor::tankwar::cli {

Mailbox::Mailbox(asio::io_context& io, const Address& address, const request::Hello& hello)
    : io_(io),
      connection_(io, address, hello,
                  {[this](const ServerMessage& message) { unread_.push_back(message); },
                   [this](const client::LinkTrouble& trouble) {
                     if (!trouble.retrying) lost_ = trouble.message;
                   }},
                  std::chrono::seconds(10)) {}

std::optional<ServerMessage> Mailbox::poll(Millis patience) {
  script::throw_if_interrupted();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (unread_.empty()) {
    if (lost_) throw std::runtime_error(*lost_);
    if (io_.poll_one() == 0 && io_.run_one_until(deadline) == 0) return std::nullopt;
  }
  ServerMessage message = std::move(unread_.front());
  unread_.pop_front();
  return message;
}

ServerMessage Mailbox::next() {
  for (;;) {
    // Waking now and then is how an interrupt gets noticed.
    if (auto message = poll(Millis(100))) return std::move(*message);
  }
}

}  // namespace parlor::tankwar::cli
