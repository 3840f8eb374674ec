#pragma once

#include <functional>

#include "platform/asio_fwd.hpp"

namespace parlor::platform {

// Calls `on_cut` from the event loop once standard input ends, as it does when the parent that
// started us as a Child goes away. The wait keeps the loop running until it is stopped.
void watch_lifeline(asio::io_context& io, std::function<void()> on_cut);

}  // namespace parlor::platform
