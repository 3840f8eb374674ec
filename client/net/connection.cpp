#include "client/net/connection.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "client/net/dialer.hpp"
#include "client/net/handshake.hpp"
#include "platform/system.hpp"
#include "protocol/lines.hpp"
#include "protocol/text.hpp"

namespace parlor::client {
namespace {

reply::Error unreadable_error(const json::Node& message, const Refusal& fault) {
  const json::Node* field = message.find("type");
  const auto* word = field == nullptr ? nullptr : field->as<std::string_view>();
  const std::string type(word == nullptr ? "untyped" : *word);
  return {{std::string(code::unreadable), "Cannot read the server's \"" + type + "\" message. " +
                                              fault.what() + " It may need a newer Parlor."},
          type};
}

}  // namespace

class Connection::Link : public std::enable_shared_from_this<Link> {
 public:
  Link(asio::io_context& io, Address address, request::Hello hello, Handlers handlers,
       Millis patience, Credentials credentials)
      : resolver_(io),
        socket_(io),
        timer_(io),
        address_(std::move(address)),
        hello_(std::move(hello)),
        handlers_(std::move(handlers)),
        patience_(patience),
        credentials_(std::move(credentials)) {}

  void connect() {
    after(greeting_time, [this] { dropped("it did not answer"); });
    boost::system::error_code not_numeric;
    const auto numeric = asio::ip::make_address(address_.host, not_numeric);
    if (!not_numeric) {
      // The resolver would start a thread.
      return connect_to({Tcp::endpoint(numeric, static_cast<std::uint16_t>(address_.port))});
    }
    resolver_.async_resolve(address_.host, std::to_string(address_.port),
                            step([this](const Tcp::resolver::results_type& found) {
                              connect_to({found.begin(), found.end()});
                            }));
  }

  void send(const ClientMessage& message) {
    if (stage_ == Stage::first_try) held_ += encode(message);
    if (stage_ == Stage::up) write(encode(message));
  }

  void close() {
    hang_up();
    stage_ = Stage::closed;
  }

 private:
  using Tcp = asio::ip::tcp;
  using Time = std::chrono::steady_clock;
  enum class Stage : std::uint8_t { first_try, up, retrying, closed };
  static constexpr Millis greeting_time{5000};

  // Wraps the next step of this attempt. It is skipped once the attempt is over.
  template <class Next>
  struct Step {
    std::shared_ptr<Link> link;
    int attempt;
    Next next;

    void operator()(const boost::system::error_code& error, auto&&... results) const {
      if (attempt != link->attempt_) return;
      if (!error) return next(results...);
      link->dropped(error == asio::error::eof ? "it closed the connection"
                                              : ascii_lower(error.message()));
    }
  };
  template <class Next>
  Step<Next> step(Next next) {
    return {shared_from_this(), attempt_, std::move(next)};
  }

  void after(Millis delay, std::function<void()> action) {
    timer_.expires_after(delay);
    timer_.async_wait([self = shared_from_this(), wait = ++wait_,
                       action = std::move(action)](const boost::system::error_code&) {
      if (wait == self->wait_) action();
    });
  }

  void stop_timer() {
    ++wait_;
    timer_.cancel();
  }

  void connect_to(std::vector<Tcp::endpoint> endpoints) {
    dialer_ = std::make_shared<Dialer>(socket_.get_executor(), std::move(endpoints),
                                       step([this](Tcp::socket& connected) {
                                         socket_ = std::move(connected);
                                         platform::tune_socket(socket_.native_handle());
                                         socket_.non_blocking(true);
                                         greet();
                                         read();
                                       }));
    dialer_->start();
  }

  void greet() {
    if (credentials_.plain) return write(encode(ClientMessage(hello_)));
    std::string out;
    handshake_.emplace(out);
    write_bytes(out);
  }

  void answer(const reply::Challenge& challenge) {
    const ServerIdentity server{address_, printable(challenge.server), handshake_->fingerprint()};
    const int attempt = attempt_;
    const bool trusted = server.fingerprint == trusted_ ||
                         (credentials_.trusts ? credentials_.trusts(server) : trusted_.empty());
    if (attempt != attempt_) return;
    if (!trusted) {
      return give_up(std::string(code::untrusted),
                     "The server at " + address_.short_text() + " has another key than before: " +
                         sign_in::short_fingerprint(server.fingerprint) + ".");
    }
    trusted_ = server.fingerprint;
    answered_ = true;
    write(encode(ClientMessage(handshake_->answer(challenge, hello_, credentials_))));
  }

  void read() {
    socket_.async_read_some(asio::buffer(input_), step([this](std::size_t size) {
                              const int attempt = attempt_;
                              take({input_.data(), size});
                              if (attempt == attempt_) read();
                            }));
  }

  void take(std::string_view bytes) {
    std::string text;
    if (handshake_) {
      try {
        std::string out;
        bytes = text = handshake_->decrypt(bytes, out);
        write_bytes(out);
      } catch (const Refusal& refusal) {
        if (refusal.code() == code::limit) {
          wait_if_seated(std::string(code::limit), "The server is full.");
        }
        if (stage_ != Stage::first_try) return dropped(refusal.what());
        return give_up(std::string(refusal.code()),
                       "Cannot join " + address_.text() + ": " + refusal.what() + ".");
      }
    }
    for (const int attempt = attempt_; attempt == attempt_ && !bytes.empty();) take_line(bytes);
  }

  void take_line(std::string_view& bytes) {
    std::optional<ServerMessage> message;
    try {
      if (const auto line = lines_.next(bytes)) message = decode(document_.parse(*line));
    } catch (const Refusal& refusal) {
      return give_up("", address_.text() + " does not speak Parlor's protocol. " + refusal.what());
    }
    if (message) receive(*message);
  }

  std::optional<ServerMessage> decode(const json::Node& node) const {
    try {
      return decode_server_message(node);
    } catch (const Refusal& refusal) {
      if (stage_ != Stage::up) throw;
      return unreadable_error(node, refusal);
    }
  }

  void receive(const ServerMessage& message) {
    // Until it has passed that check, a server may only refuse us.
    if (handshake_ && !answered_ && !std::holds_alternative<reply::Error>(message)) {
      if (const auto* challenge = std::get_if<reply::Challenge>(&message)) answer(*challenge);
      return;
    }
    if (const auto* welcome = std::get_if<reply::Welcome>(&message)) {
      stop_timer();
      hello_.token = welcome->token.empty() ? std::nullopt : std::optional(welcome->token);
      if (!hello_.token && !welcome->name.empty()) hello_.name = welcome->name;
      credentials_.code.clear();
      stage_ = Stage::up;
      write(std::exchange(held_, {}));
    } else if (const auto* error = std::get_if<reply::Error>(&message)) {
      // These pass: the server is short of something, or has yet to notice our old link die.
      const bool passing = error->code == code::storage || error->code == code::limit ||
                           error->code == code::too_fast || error->code == code::name_taken;
      if (passing && error->code != code::name_taken) wait_if_seated(error->code, error->message);
      if (stage_ == Stage::retrying && passing) return dropped(error->message);
      const bool final = error->code == code::replaced || error->code == code::kicked ||
                         error->code == code::banned;
      if (stage_ != Stage::up || final) {
        return give_up(error->code, error->message);
      }
    } else if (const auto* renamed = std::get_if<reply::Renamed>(&message)) {
      hello_.name = renamed->name;
    } else if (const auto* notice = std::get_if<reply::Notice>(&message)) {
      shutting_down_ = notice->code == code::shutdown;
    }
    if (stage_ == Stage::up) handlers_.on_message(message);
  }

  void write(const std::string& text) {
    if (!handshake_) return write_bytes(text);
    std::string out;
    handshake_->encrypt(text, out);
    write_bytes(out);
  }

  // Writes at once where it can, so that a last message leaves even if we close straight after.
  void write_bytes(const std::string& bytes) {
    if (bytes.empty()) return;
    const bool waiting = !unsent_.empty();
    unsent_ += bytes;
    if (!waiting) flush();
  }

  void flush() {
    boost::system::error_code error;  // The read that is always pending reports a dead link.
    unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), error));
    if (unsent_.empty()) return;
    if (unsent_.size() > max_server_line || (error && error != asio::error::would_block)) {
      return unsent_.clear();
    }
    socket_.async_wait(Tcp::socket::wait_write, step([this] { flush(); }));
  }

  void hang_up() {
    ++attempt_;
    stop_timer();
    resolver_.cancel();
    if (dialer_) dialer_->cancel();
    boost::system::error_code ignored;
    socket_.close(ignored);
    unsent_.clear();
    handshake_.reset();
    answered_ = false;
    lines_ = LineSplitter(max_server_line);
  }

  void start_retrying(LinkTrouble trouble) {
    stage_ = Stage::retrying;
    dropped_at_ = Time::now();
    trouble_ = std::move(trouble);
  }

  // A seat to get to is worth waiting for, even on the first try.
  void wait_if_seated(const std::string& code, const std::string& message) {
    if (stage_ == Stage::first_try && hello_.token) start_retrying({true, code, message});
  }

  void dropped(const std::string& why) {
    if (stage_ == Stage::first_try) {
      return give_up("", "No Parlor server answers at " + address_.text() + " (" + why + ").");
    }
    const bool just_now = stage_ == Stage::up;
    if (just_now) {
      start_retrying(
          std::exchange(shutting_down_, false)
              ? LinkTrouble{true, std::string(code::shutdown), "The server has shut down."}
              : LinkTrouble{true, "", "The link to " + address_.text() + " is lost."});
    }
    const auto down_for = std::chrono::duration_cast<Millis>(Time::now() - dropped_at_);
    if (down_for >= patience_) return give_up(trouble_.code, trouble_.message);

    hang_up();
    after(std::clamp(down_for / 4, Millis(50), Millis(1000)), [this] { connect(); });
    if (just_now) handlers_.on_trouble(trouble_);
  }

  void give_up(const std::string& code, const std::string& message) {
    close();
    handlers_.on_trouble({false, printable(code), printable(message)});
  }

  Tcp::resolver resolver_;
  std::shared_ptr<Dialer> dialer_;
  Tcp::socket socket_;
  asio::steady_timer timer_;
  Address address_;
  request::Hello hello_;
  Handlers handlers_;
  Millis patience_;
  Credentials credentials_;
  std::string trusted_;  // A fingerprint.
  std::optional<Handshake> handshake_;
  bool answered_ = false;  // This attempt's challenge.

  Stage stage_ = Stage::first_try;
  int attempt_ = 0;
  int wait_ = 0;  // A timer that has fired reports success even after cancel().
  bool shutting_down_ = false;
  Time::time_point dropped_at_;
  LinkTrouble trouble_;

  std::array<char, 8192> input_{};
  LineSplitter lines_{max_server_line};
  json::Document document_;
  std::string held_;
  std::string unsent_;
};

Connection::Connection(asio::io_context& io, Address address, request::Hello hello,
                       Handlers handlers, Millis patience, Credentials credentials)
    : link_(std::make_shared<Link>(io, std::move(address), std::move(hello), std::move(handlers),
                                   patience, std::move(credentials))) {
  link_->connect();
}

Connection::~Connection() { link_->close(); }

void Connection::send(const ClientMessage& message) { link_->send(message); }

}  // namespace parlor::client
