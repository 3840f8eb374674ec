#include "server/net/http.hpp"

#include <sstream>

#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "games/refusal.hpp"
#include "platform/system.hpp"
#include "protocol/address.hpp"
#include "protocol/page.hpp"
#include "protocol/text.hpp"

namespace parlor::server::http {
namespace {

using beast::http::field;
using beast::http::status;
using Response = beast::http::response<beast::http::string_body>;

Response response_with(status code, std::string_view type, std::string_view body) {
  Response response(code, 11, body);
  response.keep_alive(false);
  response.set(field::content_type, type);
  response.set("X-Content-Type-Options", "nosniff");
  response.prepare_payload();
  return response;
}

std::string bytes_of(const auto& message) { return (std::ostringstream() << message).str(); }

// Another site can point a name of its own at our address, and its page would then pass for ours.
bool is_our_host(std::string_view header, const Settings& settings) {
  if (header.find_first_of("; '\",") != std::string_view::npos) return false;
  try {
    const std::string host = ascii_lower(Address::parse(header).host);
    const std::string machine = ascii_lower(platform::host_name());
    return platform::ip_address(host) || host == "localhost" || host == machine ||
           host == machine + ".local" || host == ascii_lower(settings.web_name);
  } catch (const Refusal&) {
    return false;
  }
}

bool takes_gzip(const Request& request) {
  for (const auto& [coding, parameters] : beast::http::ext_list(request[field::accept_encoding])) {
    if (!beast::iequals(coding, "gzip")) continue;
    return std::none_of(parameters.begin(), parameters.end(), [](const auto& parameter) {
      return parameter.second.find_first_not_of("0.") == std::string_view::npos;  // q=0
    });
  }
  return false;
}

}  // namespace

std::string failure(status status, const std::string& why) {
  return bytes_of(response_with(status, "text/plain; charset=utf-8", why + '\n'));
}

std::optional<std::string> objection(const Request& request, const Settings& settings) {
  const std::string host = ascii_lower(request[field::host]);
  if (!is_our_host(host, settings)) {
    return failure(status::forbidden,
                   "This server does not go by that name. Use its IP address, or have its host set "
                   "web-name.");
  }
  const std::string origin = ascii_lower(request[field::origin]);
  if (request.count(field::origin) > 0 && origin != "http://" + host &&
      origin != "https://" + host) {
    return failure(status::forbidden, "Only this server's own page may connect to it.");
  }
  return std::nullopt;
}

std::string page_response(const Request& request) {
  const bool head = request.method() == beast::http::verb::head;
  if (!head && request.method() != beast::http::verb::get) {
    Response response = response_with(status::method_not_allowed, "text/plain", "");
    response.set(field::allow, "GET, HEAD");
    return bytes_of(response);
  }
  const std::string_view target = request.target();
  const std::string_view path = target.substr(0, target.find('?'));
  const auto files = page_files();
  const auto file = std::ranges::find(files, path, &PageFile::path);
  if (file == files.end()) return failure(status::not_found, "There is nothing here. Try /.");

  const bool gzip = !file->gzipped.empty() && takes_gzip(request);
  const std::string version(page_version());
  const std::string tag = "W/\"" + version + '"';
  const bool unchanged = request[field::if_none_match] == tag;
  Response response = response_with(status::ok, file->type, gzip ? file->gzipped : file->bytes);
  if (unchanged) response.result(status::not_modified);
  if (gzip) response.set(field::content_encoding, "gzip");
  response.set(field::vary, "Accept-Encoding");
  response.set(field::etag, tag);
  response.set(field::cache_control,
               target.ends_with("?v=" + version) ? "max-age=31536000, immutable" : "no-cache");
  // Safari before 15.4 does not count a WebSocket as 'self'.
  const std::string host(request[field::host]);
  response.set("Content-Security-Policy",
               "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
               "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'" +
                   (host.starts_with('[') ? "" : " ws://" + host + " wss://" + host));
  response.set("Referrer-Policy", "same-origin");
  return head || unchanged ? bytes_of(response.base()) : bytes_of(response);
}

}  // namespace parlor::server::http
