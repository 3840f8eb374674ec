// A client that speaks HTTP: it gets one file of the page, or a WebSocket with a line to a frame.
#pragma once

#include "server/net/carrier.hpp"

namespace parlor::server {

// Beast is slow to compile, so it stays behind this.
std::unique_ptr<Framing> make_web_framing(Carrier::Ends& ends, const Settings& settings,
                                          std::function<void(std::string_view)> send_text);

}  // namespace parlor::server
