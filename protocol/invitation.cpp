#include "protocol/invitation.hpp"

#include <qrcodegen/qrcodegen.hpp>

namespace parlor {

std::string web_address(const reply::WebEntry& entry, const Address& address) {
  return (entry.https ? "https://" : "http://") +
         Address{entry.name.empty() ? address.host : entry.name, address.port}.text();
}

std::string web_link(const reply::WebEntry& entry, const Address& address) {
  return web_address(entry, address) + (entry.secret.empty() ? "" : "/#k=" + entry.secret);
}

QrCode::QrCode(const std::string& text) {
  constexpr int quiet_zone = 4;
  // A screen does not get torn, and the least correction makes the smallest code.
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
  side_ = code.getSize() + 2 * quiet_zone;
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) dark_.push_back(code.getModule(x - quiet_zone, y - quiet_zone));
  }
}

std::vector<std::string> QrCode::lines(bool text_is_dark) const {
  constexpr std::array blocks{" ", "▀", "▄", "█"};
  std::vector<std::string> lines;
  for (int y = 0; y < side_; y += 2) {
    std::string& line = lines.emplace_back();
    for (int x = 0; x < side_; ++x) {
      line += blocks.at((is_dark(x, y) == text_is_dark ? 1 : 0) +
                        (is_dark(x, y + 1) == text_is_dark ? 2 : 0));
    }
  }
  return lines;
}

}  // namespace parlor
