// The address and the QR code by which a host brings phones in.
#pragma once

#include "client/tui/draw/canvas.hpp"
#include "protocol/invitation.hpp"
#include "protocol/messages/owner.hpp"

namespace parlor::tui {

class Invitation {
 public:
  Invitation(const reply::WebEntry& entry, const Address& address);

  bool is_for(const reply::WebEntry& entry, const Address& address) const {
    return link_ == web_link(entry, address);
  }
  const std::string& address() const { return address_; }
  bool has_secret() const { return link_ != address_; }
  Size cells(int scale = 1) const { return {scale * code_.side(), (scale * code_.side() + 1) / 2}; }

  // Needs a terminal that has pixels.
  void paint_code(Canvas& canvas, Point corner, int scale = 1) const;
  // A whole screen. A terminal with few colours does not tell whether it is light.
  void draw_large(Canvas& canvas, bool terminal_is_light) const;

 private:
  std::string address_;
  std::string link_;
  QrCode code_;
};

// Tells the host how friends get in.
void write_hosting(Pen& pen, const std::optional<reply::Hosting>& hosting,
                   const std::vector<std::string>& addresses,
                   const std::optional<Invitation>& invitation);

}  // namespace parlor::tui
