// What the game port answers to an HTTP request. No file on disk is ever read.
#pragma once

#include <optional>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/settings.hpp"

namespace parlor::server::http {

namespace beast = boost::beast;
using Request = beast::http::request<beast::http::empty_body>;

// Each gives a whole response, after which the connection closes.
std::string failure(beast::http::status status, const std::string& why);
// Nothing if the request may go on: it names this server, and no other site's page has sent it.
std::optional<std::string> objection(const Request& request, const Settings& settings);
std::string page_response(const Request& request);

}  // namespace parlor::server::http
