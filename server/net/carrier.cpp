#include "server/net/carrier.hpp"

#include <utility>

#include "server/net/web_framing.hpp"

namespace parlor::server {

Flow Carrier::receive(std::string_view bytes) {
  if (!std::exchange(heard_bytes_, true) && bytes.starts_with(platform::tls_first_byte)) {
    tls_ = std::make_unique<platform::TlsStream>(terms_.tls);
  }
  if (!tls_) return take_text(bytes);

  using Status = platform::TlsStream::Status;
  std::string text;
  std::string out;
  const bool was_ready = tls_->ready();
  const Status status = tls_->receive(bytes, text, out);
  ends_.send_bytes(out);
  if (status == Status::broken) return Flow::lost;
  if (!was_ready && tls_->ready()) ends_.encrypted(tls_->binding());
  const Flow flow = take_text(text);
  return flow == Flow::open && status == Status::closed ? Flow::input_ended : flow;
}

Flow Carrier::take_text(std::string_view text) {
  if (text.empty()) return Flow::open;
  // GET, HEAD, POST and OPTIONS are all that a browser sends unasked.
  if (!std::exchange(heard_text_, true) && text.find_first_of("GHPO") == 0) {
    web_ =
        make_web_framing(ends_, terms_.settings, [this](std::string_view out) { send_text(out); });
  }
  if (web_) return web_->receive(text);
  while (!text.empty()) {
    if (const auto line = lines_.next(text); line && !ends_.take_line(*line)) break;
  }
  return Flow::open;
}

void Carrier::send_text(std::string_view text) {
  if (!tls_) return ends_.send_bytes(text);
  std::string out;
  tls_->send(text, out);
  ends_.send_bytes(out);
}

void Carrier::close() {
  if (web_) web_->close();
  if (!tls_) return;
  std::string out;
  tls_->close(out);
  ends_.send_bytes(out);
}

}  // namespace parlor::server
