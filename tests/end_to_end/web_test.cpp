// The game port as a web server.
#include <format>

#include <sys/socket.h>

#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test::web {
namespace {

// The status line and the headers.
std::string head_of(Peer& peer) {
  std::string head;
  while (const auto line = peer.read_line()) {
    if (*line == "\r") break;
    head += *line + '\n';
  }
  return head;
}

std::string fetch(const Server& server, const std::string& request) {
  Peer peer(server.address());
  peer.write(request + "\r\n\r\n");
  return head_of(peer);
}

const std::string upgrade =
    "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

// With a mask of zeros, which leaves the text as it is.
std::string frame(const std::string& text, int first_byte = 0x81) {
  std::string bytes(1, static_cast<char>(first_byte));
  if (text.size() < 126) {
    bytes += static_cast<char>(0x80 | text.size());
  } else {
    bytes += {'\xFE', static_cast<char>(text.size() >> 8U), static_cast<char>(text.size())};
  }
  return bytes + std::string(4, '\0') + text;
}

const std::string hello_frame = frame(R"({"type":"hello","protocol":1,"name":"Ada"})");
const std::string close_frame = frame("\x03\xE8", 0x88);

// All that comes until the connection closes.
std::string converse(const Server& server, const std::string& frames,
                     const std::string& headers = "") {
  Peer peer(server.address());
  peer.write(upgrade + "Host: 10.0.0.1\r\n" + headers + "\r\n" + frames);
  std::string all;
  std::array<char, 4096> block{};
  const auto read_more = [&] {
    const auto size = ::recv(peer.socket(), block.data(), block.size(), 0);
    if (size > 0) all.append(block.data(), static_cast<std::size_t>(size));
    return size > 0;
  };
  peer.write(frame(R"({"type":"ping"})"));
  while (!all.contains("pong") && read_more()) {
  }
  if (all.contains("pong")) peer.write(close_frame);
  while (read_more()) {
  }
  return all;
}

TEST_CASE("Only the page is served, and only under the server's own names") {
  const Server server({"--web-name", "Games.Example.org"});
  const auto [request, status] = GENERATE(table<std::string, int>({
      {"GET / HTTP/1.1\r\nHost: 10.0.0.1:7420", 200},
      {"GET /?from=qr HTTP/1.1\r\nHost: [fd00::1]:7420", 200},
      {"HEAD / HTTP/1.1\r\nHost: localhost", 200},
      {"GET / HTTP/1.1\r\nHost: games.example.org", 200},
      {"GET / HTTP/1.1\r\nHost: rebound.example", 403},
      {"GET / HTTP/1.1\r\nHost: 10.0.0.1; script-src *", 403},
      {"GET / HTTP/1.0", 403},
      {"GET /../parlor.db HTTP/1.1\r\nHost: localhost", 404},
      {"GET //etc/passwd HTTP/1.1\r\nHost: localhost", 404},
      {"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 45\r\n\r\n"
       R"({"type":"hello","protocol":1,"name":"A"})",
       405},
      {"GET /ws HTTP/1.1\r\nHost: localhost", 400},
      {"GO AWAY", 400},
      {"GET / HTTP/1.1\r\nCookie: " + std::string(9000, 'x'), 431},
      {upgrade + "Host: 10.0.0.1\r\nOrigin: http://10.0.0.1", 101},
      {upgrade + "Host: 10.0.0.1\r\nOrigin: http://10.0.0.1:8080", 403},
      {upgrade + "Host: 10.0.0.1\r\nOrigin: null", 403},
      {upgrade + "Host: rebound.example\r\nOrigin: http://rebound.example", 403},
  }));
  CAPTURE(request.substr(0, 200));
  CHECK(fetch(server, request).substr(0, 12) == std::format("HTTP/1.1 {}", status));
}

TEST_CASE("The page has a strict policy, and is cached until its version changes") {
  const Server server;
  const std::string get = "GET / HTTP/1.1\r\nHost: localhost";
  const std::string head = fetch(server, get);
  CHECK_THAT(head, has("default-src 'none'") && !has("unsafe") && has("no-cache"));
  const auto start = head.find("ETag: ") + 6;
  const std::string tag = head.substr(start, head.find('\r', start) - start);
  CHECK_THAT(fetch(server, get + "\r\nIf-None-Match: " + tag), has("304"));
  CHECK_THAT(fetch(server, get + "\r\nIf-None-Match: W/\"old\""), has("200 OK"));
  CHECK_THAT(fetch(server, get + "\r\nAccept-Encoding: gzip;q=0"), !has("Content-Encoding"));
}

TEST_CASE("A WebSocket carries the same messages, one to a frame, under the same limits") {
  const Server server;
  SECTION("whole or in fragments") {
    const std::string heard = converse(server, hello_frame + frame(R"({"type":"create",)", 0x01) +
                                                   frame(R"("game":"zapper"})", 0x80));
    CHECK_THAT(heard, has(R"("type":"welcome")") && has(R"("type":"joined")") && has("pong"));
    CHECK(heard.find('\n', heard.find("\r\n\r\n") + 4) == std::string::npos);
  }
  SECTION("a refused hello closes it") {
    CHECK_THAT(converse(server, frame("{")), has("bad_message") && has("\x88\x02"));
  }
  SECTION("so does a message that is too long") {
    const std::string half(40'000, ' ');
    CHECK_THAT(converse(server, hello_frame + frame(half, 0x01) + frame(half, 0x80)),
               has("\x88\x02\x03\xF1") && !has("pong"));
  }
  CHECK_NOTHROW(Pair(server.address(), create_line("tankwar")).play_out());
}

TEST_CASE("Behind a proxy on the server's machine, guests have their own addresses and limits") {
  const Server server({"--max-connections-per-address", "1", "--tls-only"});
  const std::string from = "X-Forwarded-For: 203.0.113.9, 10.0.0.7\r\nX-Forwarded-Proto: https\r\n";
  CHECK_THAT(converse(server, hello_frame), has("403") && has("https://"));
  CHECK_THAT(converse(server, hello_frame, from), has("welcome"));
  CHECK_THAT(contents(server.data_dir() / "logs/server.log"), has("Ada arrives from 10.0.0.7"));

  std::optional<Peer> first;
  REQUIRE(eventually([&] {
    first.emplace(server.address()).write(upgrade + "Host: 10.0.0.1\r\n" + from + "\r\n");
    return head_of(*first).starts_with("HTTP/1.1 101");
  }));
  CHECK_THAT(converse(server, hello_frame, from), has("429"));
}

TEST_CASE("The page is served over TLS too") {
  const Server server;
  Peer peer(server.address());
  peer.encrypt();
  peer.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  CHECK_THAT(head_of(peer), has("200 OK"));
}

}  // namespace
}  // namespace parlor::test::web
