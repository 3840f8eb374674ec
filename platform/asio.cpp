// Asio, compiled once for all programs.
#include <boost/asio/impl/src.hpp>
