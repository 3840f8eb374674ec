// A small disk of the test's own, which it can fill.
#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

struct Disk {
  Disk() { shell("mount -t tmpfs -o size=1m disk " + path); }
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk() { shell("umount -l " + path); }

  Scratch mount_point;
  std::string path = mount_point.path();
};

TEST_CASE("With the disk full, play pauses and nothing unstored is told") {
  const Disk disk;
  Server server({"--data-dir", disk.path});
  Pair pair(server.address(), create_line("chutes"));
  auto& [ada, bob] = pair.peers;
  reply::State seen = ada.expect<reply::State>();
  shell("cat /dev/zero >" + disk.path + "/filler || true");

  for (bool paused = false; !paused;) {
    for (const Seat seat : {0, 1}) pair.peers[seat].write(simple_answer(encode(seen), seat));
    const ServerMessage message = ada.next();
    paused = std::holds_alternative<reply::Notice>(message);
    if (!paused) seen = std::get<reply::State>(message);
  }
  ada.send(request::Quit{});
  CHECK(std::get<reply::Error>(ada.next()).code == "storage");

  SECTION("it goes on once there is room") {
    shell("rm " + disk.path + "/filler");
    CHECK(ada.expect<reply::State>().seq == seen.seq + 1);
    CHECK(ada.expect<reply::Notice>().code == "storage_restored");
    ada.send(request::End{});
    CHECK(ada.expect<reply::State>().result);
  }
  SECTION("a crash meanwhile loses nothing that was seen") {
    server.kill();
    shell("rm " + disk.path + "/filler");
    server.start();
    Peer back(server.address());
    back.send(request::Hello{.token = ada.token()});
    CHECK(back.expect<reply::State>().seq >= seen.seq);
  }
}

TEST_CASE("A read-only data directory gets one clear line") {
  const Disk disk;
  shell("mount -o remount,ro " + disk.path);
  CHECK_THROWS_WITH(Server({"--data-dir", disk.path}), has("Read-only file system"));
}

}  // namespace
}  // namespace parlor::test
