// Lets a header name an event loop without the cost of including Asio.
#pragma once

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace parlor {
namespace asio = boost::asio;
}
