// Between a client's bytes and its lines. Its first byte tells whether they are encrypted, and the
// first of its text whether that is lines or HTTP.
#pragma once

#include "platform/tls.hpp"
#include "protocol/lines.hpp"
#include "server/settings.hpp"

namespace parlor::server {

// After `input_ended`, the client may still be reading.
enum class Flow : std::uint8_t { open, input_ended, closed, lost };

// How lines are wrapped, where they are not sent as they are.
class Framing {
 public:
  virtual ~Framing() = default;
  virtual Flow receive(std::string_view text) = 0;
  virtual void send(std::string_view lines) = 0;
  virtual void close() = 0;
};

class Carrier {
 public:
  // The connection that it serves.
  class Ends {
   public:
    virtual ~Ends() = default;
    // False if no more lines are wanted.
    virtual bool take_line(std::string_view line) = 0;
    virtual void send_bytes(std::string_view bytes) = 0;
    // These come before any line. `binding` is what proofs are bound to.
    virtual void encrypted(std::string binding) = 0;
    // With what a proxy says of it, if anything. Throws a Refusal if it is not to be answered.
    virtual void take_web_request(const std::string& forwarded_for, bool forwarded_https) = 0;
  };
  // What all carriers share.
  struct Terms {
    const platform::TlsContext& tls;
    const Settings& settings;
  };

  Carrier(Ends& ends, const Terms& terms) : ends_(ends), terms_(terms) {}

  // Throws a Refusal for a line that is too long.
  Flow receive(std::string_view bytes);
  void send(std::string_view lines) { web_ ? web_->send(lines) : send_text(lines); }
  void close();

 private:
  Flow take_text(std::string_view text);
  void send_text(std::string_view text);

  Ends& ends_;
  const Terms& terms_;
  std::unique_ptr<platform::TlsStream> tls_;
  std::unique_ptr<Framing> web_;
  bool heard_bytes_ = false;
  bool heard_text_ = false;
  LineSplitter lines_{max_client_line};
};

}  // namespace parlor::server
