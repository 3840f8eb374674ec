// What a client sends to the game port: lines, HTTP or a WebSocket. The first byte gives the size
// of the pieces in which the rest comes, and if it is odd they go through TLS. Lines are sent back.
#include "server/net/carrier.hpp"

#include <cstdlib>

#include "protocol/codes.hpp"
#include "protocol/limits.hpp"

namespace {

using namespace parlor;

struct Echo final : server::Carrier::Ends {
  explicit Echo(const server::Carrier::Terms& terms) : carrier(*this, terms) {}

  bool take_line(std::string_view line) override {
    if (line.size() > max_client_line) std::abort();
    lines.append(line) += '\n';
    return line != "enough";
  }
  void send_bytes(std::string_view bytes) override { sent += bytes; }
  void encrypted(std::string /*binding*/) override {}
  void take_web_request(const std::string& forwarded_for, bool /*forwarded_https*/) override {
    if (forwarded_for == "refused") throw Refusal(code::limit, "Too many.");
  }

  bool goes_on_after(std::string_view bytes) {
    try {
      const server::Flow flow = carrier.receive(bytes);
      if (!lines.empty()) carrier.send(std::exchange(lines, {}));
      return flow == server::Flow::open;
    } catch (const Refusal&) {
      return false;
    }
  }

  std::string lines;
  std::string sent;
  server::Carrier carrier;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  static const platform::TlsContext tls(platform::make_certificate());
  static const server::Settings settings;
  const server::Carrier::Terms terms{tls, settings};
  Echo echo(terms);

  std::string bytes(data + 1, data + size);
  if (data[0] % 2 == 1) {
    platform::TlsStream client(platform::TlsContext::for_clients());
    for (int flight = 0; flight < 2; ++flight) {
      std::string text;
      std::string out;
      client.receive(std::exchange(echo.sent, {}), text, out);
      echo.goes_on_after(out);
    }
    if (!client.ready()) std::abort();
    client.send(std::exchange(bytes, {}), bytes);
  }
  const std::size_t piece = data[0] / 2 + 1U;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    if (!echo.goes_on_after(std::string_view(bytes).substr(at, piece))) break;
  }
  echo.carrier.close();
  return 0;
}
