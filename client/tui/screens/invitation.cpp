#include "client/tui/screens/invitation.hpp"

#include "client/tui/draw/pixels.hpp"

namespace parlor::tui {

Invitation::Invitation(const reply::WebEntry& entry, const Address& address)
    : address_(web_address(entry, address)), link_(web_link(entry, address)), code_(link_) {}

void Invitation::paint_code(Canvas& canvas, Point corner, int scale) const {
  Pixels pixels(cells(scale), colour::white);
  for (int y = 0; y < code_.side(); ++y) {
    for (int x = 0; x < code_.side(); ++x) {
      if (code_.is_dark(x, y)) pixels.fill({x * scale, y * scale, scale, scale}, colour::black);
    }
  }
  pixels.show(canvas, corner);
}

void Invitation::draw_large(Canvas& canvas, bool terminal_is_light) const {
  constexpr int words_width = 34;
  const Rect area = canvas.area();
  const int most = std::min(area.width - words_width, 2 * area.height) / code_.side();
  const int scale = canvas.look().painted ? most : std::min(most, 1);
  const bool drawn = scale > 0 && canvas.look().unicode;
  const Size code = drawn ? cells(scale) : Size{0, area.height};
  const Rect room = area.centred({code.width + words_width, code.height});
  if (drawn && canvas.look().painted) {
    paint_code(canvas, room.corner(), scale);
  } else if (drawn) {
    int row = 0;
    for (const std::string& line : code_.lines(terminal_is_light))
      canvas.write(room.row(row++), line);
  }

  Pen pen(canvas, room.beyond(code.width + 2).below(2));
  pen.line("Play in a browser", style::bold).next_line();
  pen.paragraph(drawn                   ? "Scan the code, or open:"
                : canvas.look().unicode ? "The code needs a larger window. Open:"
                                        : "The code needs a UTF-8 terminal. Open:");
  pen.paragraph(address_, style::accent).next_line();
  if (drawn && has_secret())
    pen.paragraph("Whoever scans it needs no password.", style::warning).next_line();
  if (drawn && !canvas.look().painted) pen.write("Tab", style::accent).line(" swap light and dark");
  pen.write("Esc", style::accent).line(" back to the lobby");
}

void write_hosting(Pen& pen, const std::optional<reply::Hosting>& hosting,
                   const std::vector<std::string>& addresses,
                   const std::optional<Invitation>& invitation) {
  if (!hosting) {
    pen.paragraph(
        "This window is not hosting, as it does not know the server's password. If "
        "nothing else is, leave and choose Host to let your guests back in.",
        style::warning);
    return;
  }
  // The invitation follows a change of the password.
  const bool has_password = invitation ? invitation->has_secret() : hosting->password;
  pen.paragraph(std::string("You are hosting, with ") + (has_password ? "a" : "no") +
                " password. Friends choose Join in parlor, or type:");
  const auto write_to_type = [&](const std::string& text) {
    width_of(text) + 2 <= pen.room().width ? pen.line("  " + text, style::accent)
                                           : pen.paragraph(text, style::accent);
  };
  for (std::size_t index = 0; index < std::min<std::size_t>(addresses.size(), 3); ++index)
    write_to_type("parlor --connect " + addresses[index]);
  if (invitation) {
    pen.write("I", style::accent).line(" shows a QR code. Browsers open:");
    write_to_type(invitation->address());
  }
  if (!hosting->already) return;
  pen.paragraph("This machine was hosting already, as " + hosting->name +
                    (hosting->password ? ", and keeps the password that it had."
                                       : ", and stays open with no password."),
                style::warning);
}

}  // namespace parlor::tui
