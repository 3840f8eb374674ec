// Forty of our clients behind one address, which is the test's own on the switch.
#include <iostream>
#include <list>
#include <set>

#include <boost/asio/io_context.hpp>

#include "client/net/connection.hpp"
#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

constexpr int pupils = 40;

struct Classroom {
  void arrive(const std::string& name, const client::Credentials& credentials) {
    const client::Connection::Handlers handlers{[this, name](const ServerMessage& message) {
                                                  const auto* welcome =
                                                      std::get_if<reply::Welcome>(&message);
                                                  if (welcome != nullptr && welcome->name == name)
                                                    present.insert(name);
                                                },
                                                [this, name](const client::LinkTrouble& trouble) {
                                                  present.erase(name);
                                                  if (!trouble.retrying || !trouble.code.empty())
                                                    refusals += trouble.message + '\n';
                                                }};
    clients.emplace_back(io, Address{school.address()},
                         request::Hello{.name = name, .password = "sesame"}, handlers, 5min,
                         credentials);
  }

  bool comes_to(int count) {
    return eventually([&] {
      io.restart();
      io.poll();
      return std::ssize(present) == count;
    });
  }

  Switch network;
  Machine school{network, 1};
  asio::io_context io;
  std::list<client::Connection> clients;
  std::set<std::string> present;
  std::string refusals;
};

TEST_CASE("A classroom is back after a crash with nobody refused, and newcomers get in") {
  const std::string kind = GENERATE("keyed", "keyless", "plain");
  CAPTURE(kind);
  const auto credentials = [&] {
    client::Credentials made{.plain = kind == "plain"};
    if (kind == "keyed") made.key = sign_in::DeviceKey::generate();
    return made;
  };
  Classroom room;
  auto server = room.school.start_server({"--password", "sesame"});
  for (int number = 0; number < pupils; ++number) {
    room.arrive("Pupil " + std::to_string(number), credentials());
  }
  REQUIRE(room.comes_to(pupils));

  server.reset();
  REQUIRE(room.comes_to(0));
  const auto began = std::chrono::steady_clock::now();
  server = room.school.start_server({"--password", "sesame"});
  CHECK(room.comes_to(pupils));
  std::cout << pupils << ' ' << kind << " clients were back in "
            << (std::chrono::steady_clock::now() - began) / 1ms << " ms.\n";

  for (const std::string name : {"Late", "Later"}) room.arrive(name, credentials());
  CHECK(room.comes_to(pupils + 2));
  CHECK(room.refusals.empty());
}

}  // namespace
}  // namespace parlor::test
