// Between a client's bytes and its lines. The first byte tells whether they are encrypted.
#pragma once

#include "platform/tls.hpp"
#include "protocol/limits.hpp"
#include "protocol/lines.hpp"

namespace parlor::server {

class Carrier {
 public:
  // The connection that it serves.
  class Ends {
   public:
    virtual ~Ends() = default;
    // False if no more lines are wanted.
    virtual bool take_line(std::string_view line) = 0;
    virtual void send_bytes(std::string_view bytes) = 0;
    // Before any line, with the value that proofs are bound to.
    virtual void encrypted(std::string binding) = 0;
  };
  using Status = platform::TlsStream::Status;

  Carrier(Ends& ends, const platform::TlsContext& tls) : ends_(ends), context_(tls) {}

  // Throws a Refusal for a line that is too long.
  Status receive(std::string_view bytes);
  void send(std::string_view lines);
  void close();

 private:
  void take_text(std::string_view text);

  Ends& ends_;
  const platform::TlsContext& context_;
  std::unique_ptr<platform::TlsStream> tls_;
  bool heard_ = false;
  LineSplitter lines_{max_client_line};
};

}  // namespace parlor::server
