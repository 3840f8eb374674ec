// TLS 1.3 as a function of bytes, so that each end keeps its own way of using sockets.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct ssl_st;      // NOLINT(readability-identifier-naming)
struct ssl_ctx_st;  // NOLINT(readability-identifier-naming)

namespace parlor::platform {

// The first byte that a client sends, which no JSON text or HTTP request begins with.
inline constexpr char tls_first_byte = 0x16;

// A new private key and a certificate that it has signed, as PEM.
std::string make_certificate();

class TlsContext {
 public:
  // It takes any certificate: the caller decides by the fingerprint.
  static TlsContext& for_clients();
  // For a server, from a private key and a chain of certificates as PEM. Throws what is wrong.
  explicit TlsContext(std::string_view pem);

  // SHA-256 of the server's public key, in hex.
  const std::string& fingerprint() const { return fingerprint_; }

 private:
  friend class TlsStream;
  TlsContext();

  std::shared_ptr<ssl_ctx_st> context_;
  std::string fingerprint_;  // Empty for a client.
};

// Each call appends what must go to the other end to `out`.
class TlsStream {
 public:
  enum class Status : std::uint8_t { open, closed, broken };

  explicit TlsStream(const TlsContext& context);
  TlsStream(const TlsStream&) = delete;
  TlsStream& operator=(const TlsStream&) = delete;
  ~TlsStream();

  // Appends all the text that `bytes` complete. A client begins by calling it with none.
  Status receive(std::string_view bytes, std::string& text, std::string& out);
  // These do nothing unless it is ready.
  void send(std::string_view text, std::string& out);
  void close(std::string& out);

  bool ready() const { return ready_; }
  // Once it is ready: a value that only the two ends of this connection share (RFC 9266), in hex.
  std::string binding() const;
  std::string peer_fingerprint() const;

 private:
  friend struct TlsBuffers;

  ssl_st* ssl_;
  bool ready_ = false;
  std::string_view in_;
  std::string* out_ = nullptr;
};

// PBKDF2 with HMAC-SHA-256: 16 bytes, in hex.
std::string stretch(std::string_view password, std::string_view salt, int rounds);

}  // namespace parlor::platform
