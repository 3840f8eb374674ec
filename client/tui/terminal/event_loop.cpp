#include "client/tui/terminal/event_loop.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <fcntl.h>
#include <poll.h>

#include "client/tui/terminal/input_decoder.hpp"
#include "client/tui/terminal/terminal.hpp"

namespace parlor::tui {
namespace {

class RealNetwork final : public Network {
 public:
  explicit RealNetwork(asio::io_context& io) : io_(io) {}

  Link connect(const Address& address, const request::Hello& hello,
               client::Connection::Handlers handlers, Millis patience,
               client::Credentials credentials) override {
    auto connection = std::make_shared<client::Connection>(io_, address, hello, std::move(handlers),
                                                           patience, std::move(credentials));
    return [connection](const ClientMessage& message) { connection->send(message); };
  }

  Search search() override {
    auto discovery = std::make_shared<client::Discovery>(io_);
    return [discovery] { return discovery->servers(); };
  }

 private:
  asio::io_context& io_;
};

// Reading must not block. Standard input shares that flag with standard output and with the shell,
// so we read the terminal through a description of our own.
int reopen_terminal() {
  constexpr int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  const char* name = ::ttyname(STDIN_FILENO);
  int descriptor = name == nullptr ? -1 : ::open(name, flags);
  if (descriptor < 0) descriptor = ::open("/dev/tty", flags);
  if (descriptor < 0) platform::throw_errno("Cannot open the terminal");
  return descriptor;
}

bool terminal_hung_up() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR)) != 0;
}

class EventLoop {
 public:
  explicit EventLoop(Profile& profile) : app_(network_, profile) {
    for (const int number : {SIGHUP, SIGWINCH, SIGCONT}) signals_.add(number);
    watch_signals();
    watch_keys();
  }

  int run(const std::function<void(App&)>& open) {
    open(app_);
    for (app_.update(Clock::now()); app_.running() && signal_ == 0; app_.update(Clock::now())) {
      if (app_.interrupted()) return SIGINT;
      Canvas canvas(terminal_.size(), terminal_.look());
      app_.draw(canvas);
      terminal_.show(canvas);
      wait();
    }
    return signal_;
  }

 private:
  void wait() {
    const auto wake_time = earlier(app_.wake_time(), decoder_.wake_time());
    wake_time ? io_.run_one_until(*wake_time) : io_.run_one();
    // One picture serves a burst of events, but a flood must not keep it from being drawn.
    constexpr int longest_burst = 16;
    for (int handled = 0; handled < longest_burst && io_.poll_one() > 0; ++handled) {
    }
    if (decoder_.wake_time()) read_keys();
  }

  void read_keys() {
    std::string bytes(4096, '\0');
    const auto size = ::read(keyboard_.native_handle(), bytes.data(), bytes.size());
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    const Time now = Clock::now();
    for (Input& input : decoder_.feed(terminal_.as_utf8(std::move(bytes)), now)) {
      if (auto* keys = std::get_if<std::u32string>(&input)) {
        if (std::erase(*keys, key::redraw) > 0) terminal_.measure();
        app_.press_together(*keys, now);
      } else {
        app_.paste(std::get<Paste>(input).text, now);
      }
    }
  }

  void watch_keys() {
    keyboard_.async_wait(asio::posix::descriptor_base::wait_read, [this](const auto& error) {
      if (error || terminal_hung_up()) {
        signal_ = SIGHUP;
        return;
      }
      read_keys();
      watch_keys();
    });
  }

  void watch_signals() {
    signals_.async_wait([this](const auto& /*error*/, int number) {
      if (number == SIGTSTP) {
        terminal_.suspend();
      } else if (number == SIGWINCH || number == SIGCONT) {
        terminal_.measure();
      } else if (number == SIGINT) {
        app_.interrupt(Clock::now());
      } else {
        signal_ = number;
      }
      watch_signals();
    });
  }

  asio::io_context io_{1};
  // Taken before ncurses can, which would ignore a Ctrl-Z that came while it was drawing.
  asio::signal_set signals_{io_, SIGINT, SIGTERM, SIGTSTP};
  Terminal terminal_;
  asio::posix::stream_descriptor keyboard_{io_, reopen_terminal()};
  InputDecoder decoder_;
  RealNetwork network_{io_};
  App app_;
  int signal_ = 0;
};

}  // namespace

int run_on_terminal(Profile& profile, const std::function<void(App&)>& open) {
  return EventLoop(profile).run(open);
}

}  // namespace parlor::tui
