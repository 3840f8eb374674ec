#include "server/net/carrier.hpp"

#include <utility>

namespace parlor::server {

Carrier::Status Carrier::receive(std::string_view bytes) {
  if (!std::exchange(heard_, true) && bytes.starts_with(platform::tls_first_byte)) {
    tls_ = std::make_unique<platform::TlsStream>(context_);
  }
  if (!tls_) {
    take_text(bytes);
    return Status::open;
  }
  std::string text;
  std::string out;
  const bool was_ready = tls_->ready();
  const Status status = tls_->receive(bytes, text, out);
  ends_.send_bytes(out);
  if (!was_ready && tls_->ready()) ends_.encrypted(tls_->binding());
  if (status != Status::broken) take_text(text);
  return status;
}

void Carrier::take_text(std::string_view text) {
  while (!text.empty()) {
    if (const auto line = lines_.next(text); line && !ends_.take_line(*line)) return;
  }
}

void Carrier::send(std::string_view lines) {
  if (!tls_) return ends_.send_bytes(lines);
  std::string out;
  tls_->send(lines, out);
  ends_.send_bytes(out);
}

void Carrier::close() {
  if (!tls_) return;
  std::string out;
  tls_->close(out);
  ends_.send_bytes(out);
}

}  // namespace parlor::server
