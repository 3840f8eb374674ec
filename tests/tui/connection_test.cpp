// What a connection makes of lines that it cannot read.
#include "client/net/connection.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"

namespace parlor::test {

TEST_CASE("After the welcome, only what is not JSON ends a connection") {
  asio::io_context io;
  asio::ip::tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  std::vector<ServerMessage> heard;
  std::optional<client::LinkTrouble> trouble;
  const client::Connection connection(
      io, {"127.0.0.1", acceptor.local_endpoint().port()}, {.name = "Ada"},
      {[&](const ServerMessage& message) { heard.push_back(message); },
       [&](const client::LinkTrouble& what) { trouble = what; }},
      patience, {.plain = true});
  Peer server(platform::Descriptor(acceptor.accept().release()));
  const bool welcomed = GENERATE(true, false);
  if (welcomed) server.send(R"({"type":"welcome","protocol":1,"token":"t"})");
  server.send(R"({"type":"left","match":"K7QD","reason":"relegated"})");
  server.send(R"({"type":"chat","from":"Bo","seat":null,"text":"hello"})");
  server.send("HTTP/1.1 400 Bad Request");
  io.run_for(patience);

  REQUIRE(trouble);
  CHECK_THAT(trouble->message, has("does not speak Parlor"));
  REQUIRE(heard.size() == (welcomed ? 3 : 0));
  if (!welcomed) return;
  const auto& error = std::get<reply::Error>(heard[1]);
  CHECK(error.code == code::unreadable);
  CHECK(error.request == "left");
  CHECK_THAT(error.message, has("\"left\"") && has("reason"));
  CHECK(std::get<reply::Chat>(heard[2]).text == "hello");
}

}  // namespace parlor::test
