// A stream for Beast that reads and writes strings. So a WebSocket needs no socket of its own, and
// sits on the same TLS and under the same limits as any other client.
#pragma once

#include <deque>
#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include "platform/asio_fwd.hpp"

namespace parlor::server {

// Keeps handlers until run(). An io_context would do, but for a system call at each poll.
class QueueExecutor {
 public:
  static void run() {
    for (auto& waiting = handlers(); !waiting.empty();) {
      auto handler = std::move(waiting.front());
      waiting.pop_front();
      handler();
    }
  }

  void execute(auto handler) const { handlers().emplace_back(std::move(handler)); }
  bool operator==(const QueueExecutor&) const = default;
  static constexpr auto query(asio::execution::blocking_t /*property*/) noexcept {
    return asio::execution::blocking_t::never;
  }
  // For the timer that each WebSocket has, and that we never set.
  static asio::execution_context& query(asio::execution::context_t /*property*/) {
    static asio::io_context never_run(BOOST_ASIO_CONCURRENCY_HINT_UNSAFE);
    return never_run;
  }

 private:
  static std::deque<std::move_only_function<void()>>& handlers() {
    static std::deque<std::move_only_function<void()>> waiting;
    return waiting;
  }
};

class MemoryStream {
 public:
  using executor_type = QueueExecutor;
  using Error = boost::system::error_code;

  // Lets every operation go as far as `bytes` take it. A read must be pending, or on its way.
  void feed(std::string_view bytes) {
    in_ = bytes;
    if (reader_ && !in_.empty()) std::exchange(reader_, nullptr)();
    QueueExecutor::run();  // Until none is left, so no handler outlives its stream.
    in_ = {};
  }
  std::string take_output() { return std::exchange(out_, {}); }

  static executor_type get_executor() { return {}; }

  std::size_t write_some(const auto& buffers, Error& error) {
    error = {};
    return write_some(buffers);
  }
  std::size_t write_some(const auto& buffers) {
    const std::size_t before = out_.size();
    for (const asio::const_buffer part : boost::beast::buffers_range_ref(buffers)) {
      out_.append(static_cast<const char*>(part.data()), part.size());
    }
    return out_.size() - before;
  }
  // Beast asks for these of any stream that it writes to without waiting.
  std::size_t read_some(const auto& buffers, Error& error) {
    error = in_.empty() ? Error(asio::error::would_block) : Error();
    return read_some(buffers);
  }
  std::size_t read_some(const auto& buffers) {
    const std::size_t size = asio::buffer_copy(buffers, asio::buffer(in_.data(), in_.size()));
    in_.remove_prefix(size);
    return size;
  }

  void async_write_some(const auto& buffers, auto&& handler) {
    complete(std::forward<decltype(handler)>(handler), write_some(buffers));
  }
  template <class Handler>
  void async_read_some(const auto& buffers, Handler&& handler) {
    if (!in_.empty()) return complete(std::forward<Handler>(handler), read_some(buffers));
    reader_ = [this, buffers, kept = std::forward<Handler>(handler)] mutable {
      std::move(kept)(Error(), read_some(buffers));
    };
  }

  // The connection closes the socket.
  friend void teardown(boost::beast::role_type /*role*/, MemoryStream& /*stream*/, Error& error) {
    error = {};
  }
  friend void async_teardown(boost::beast::role_type /*role*/, MemoryStream& /*stream*/,
                             auto&& handler) {
    asio::post(get_executor(),
               boost::beast::bind_front_handler(std::forward<decltype(handler)>(handler), Error()));
  }
  friend void beast_close_socket(MemoryStream& /*stream*/) {}

 private:
  static void complete(auto&& handler, std::size_t size) {
    asio::post(get_executor(), boost::beast::bind_front_handler(
                                   std::forward<decltype(handler)>(handler), Error(), size));
  }

  std::string_view in_;
  std::string out_;
  std::move_only_function<void()> reader_;
};

}  // namespace parlor::server
