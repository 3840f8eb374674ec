// How a browser is brought to a server: a short address, and a QR code of its link.
#pragma once

#include "protocol/address.hpp"
#include "protocol/server_messages.hpp"

namespace parlor {

// What a guest types, as in http://192.168.1.20:7420.
std::string web_address(const reply::WebEntry& entry, const Address& address);
// The same with any secret, in the fragment, which a browser never sends.
std::string web_link(const reply::WebEntry& entry, const Address& address);

// With its quiet zone.
class QrCode {
 public:
  explicit QrCode(const std::string& text);

  int side() const { return side_; }
  // All that is outside is light.
  bool is_dark(int x, int y) const { return x < side_ && y < side_ && dark_[y * side_ + x]; }
  // In half blocks, two modules to a character, for text that is darker or lighter than its ground.
  std::vector<std::string> lines(bool text_is_dark) const;

 private:
  int side_ = 0;
  std::vector<bool> dark_;
};

}  // namespace parlor
