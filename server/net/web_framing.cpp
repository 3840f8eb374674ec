#include "server/net/web_framing.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/codes.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "server/net/http.hpp"
#include "server/net/memory_stream.hpp"

namespace parlor::server {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;
using beast::http::status;

class WebFraming final : public Framing {
 public:
  WebFraming(Carrier::Ends& ends, const Settings& settings,
             std::function<void(std::string_view)> send_text)
      : ends_(ends), settings_(settings), send_text_(std::move(send_text)) {}

  Flow receive(std::string_view text) override {
    return socket_ ? take_frames(text) : take_request(text);
  }

  void send(std::string_view lines) override {
    if (!socket_ || flow_ != Flow::open) return;
    beast::error_code ignored;  // It has closed.
    while (!lines.empty()) {
      const std::string_view line = lines.substr(0, lines.find('\n'));
      socket_->write(asio::buffer(line.data(), line.size()), ignored);
      lines.remove_prefix(std::min(lines.size(), line.size() + 1));
    }
    send_text_(socket_->next_layer().take_output());
  }

  void close() override {
    if (!socket_ || std::exchange(flow_, Flow::closed) != Flow::open) return;
    socket_->async_close(websocket::close_code::normal, [](const beast::error_code&) {});
    run({});
  }

 private:
  Flow take_request(std::string_view text) {
    head_ += text;
    beast::error_code error;
    const std::size_t used = parser_->put(asio::buffer(head_), error);
    head_.erase(0, used);
    if (error == beast::http::error::need_more) return Flow::open;
    if (error) {
      return finish(http::failure(
          error == beast::http::error::header_limit ? status::request_header_fields_too_large
                                                    : status::bad_request,
          R"(That is not an HTTP request. A program begins with {"type":"hello",...}.)"));
    }
    const http::Request request = parser_->release();
    parser_.reset();
    if (auto refusal = http::objection(request, settings_)) return finish(*refusal);
    // The last address is the one that the proxy itself has added.
    std::string_view from;
    const auto [first, last] = request.equal_range("X-Forwarded-For");
    std::for_each(first, last, [&](const auto& header) { from = header.value(); });
    try {
      ends_.take_web_request(std::string(trimmed(from.substr(from.rfind(',') + 1))),
                             request["X-Forwarded-Proto"] == "https");
    } catch (const Refusal& refusal) {
      return finish(http::failure(
          refusal.code() == code::unsupported ? status::forbidden : status::too_many_requests,
          refusal.what()));
    }
    return request.target() == "/ws" ? accept(request) : finish(http::page_response(request));
  }

  Flow finish(const std::string& response) {
    send_text_(response);
    return Flow::closed;
  }

  Flow accept(const http::Request& request) {
    socket_.emplace();
    socket_->read_message_max(max_client_line);
    socket_->auto_fragment(false);
    socket_->set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(beast::http::field::server, "Parlor");
    }));
    beast::error_code error;
    socket_->accept(request, error);
    if (error) {
      flow_ = Flow::closed;
      return finish(socket_->next_layer().take_output());
    }
    read();
    return take_frames(std::exchange(head_, {}));
  }

  void read() {
    socket_->async_read_some(
        asio::buffer(piece_), [this](const beast::error_code& error, std::size_t size) {
          if (!error) {
            message_.append(piece_.data(), size);
            if (socket_->is_message_done()) lines_.push_back(std::exchange(message_, {}));
            return read();
          }
          // A page that is going away may only be reloading.
          const bool on_purpose = error == websocket::error::closed &&
                                  socket_->reason().code != websocket::close_code::going_away;
          flow_ = on_purpose ? Flow::closed : Flow::lost;
        });
  }

  void run(std::string_view text) {
    socket_->next_layer().feed(text);
    send_text_(socket_->next_layer().take_output());
  }

  Flow take_frames(std::string_view text) {
    run(text);
    for (const std::string& line : std::exchange(lines_, {})) {
      if (!ends_.take_line(line)) break;
    }
    return flow_;
  }

  Carrier::Ends& ends_;
  const Settings& settings_;
  std::function<void(std::string_view)> send_text_;
  std::string head_;
  std::unique_ptr<beast::http::request_parser<beast::http::empty_body>> parser_ =
      std::make_unique<beast::http::request_parser<beast::http::empty_body>>();
  // Most messages fit. Reading whole ones, Beast would hold 1.5 KiB for each waiting client.
  std::array<char, 128> piece_{};
  std::string message_;
  std::vector<std::string> lines_;
  Flow flow_ = Flow::open;
  // With no deflate, on which Safari has broken.
  std::optional<websocket::stream<MemoryStream, false>> socket_;
};

}  // namespace

std::unique_ptr<Framing> make_web_framing(Carrier::Ends& ends, const Settings& settings,
                                          std::function<void(std::string_view)> send_text) {
  return std::make_unique<WebFraming>(ends, settings, std::move(send_text));
}

}  // namespace parlor::server
