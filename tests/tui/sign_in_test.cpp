// The device's key, the servers that it knows, and the screens of signing in and of the host.
#include <future>

#include "tests/support/catch.hpp"
#include "tests/tui/steps.hpp"
#include "tests/tui/table_rig.hpp"

namespace parlor::test {
namespace {

client::ServerIdentity server_with(char digit, std::string name = "Den", Address at = {"server"}) {
  return {std::move(at), std::move(name), std::string(64, digit)};
}

void answer(Rig& rig, std::string_view text) {
  rig.type(text);
  rig.press(tui::key::enter);
}

const client::LinkTrouble owned{false, std::string(code::name_owned), "It is owned."};
const client::LinkTrouble untrusted{false, std::string(code::untrusted), "Another key."};

}  // namespace

TEST_CASE("A device keeps one private key, and never replaces a damaged one") {
  const Scratch folder;
  const Path file = folder / "new/device.key";
  const auto load = [&] { return client::load_or_make_key(file).public_key(); };
  auto at_once = std::async(std::launch::async, load);
  const std::string key = load();
  CHECK(at_once.get() == key);
  CHECK(load() == key);
  using std::filesystem::perms;
  CHECK(status(file).permissions() == (perms::owner_read | perms::owner_write));

  const std::string damaged = GENERATE(as<std::string>(), "", "\n", "abc", std::string(64, 'z'));
  platform::write_file(file, damaged);
  CHECK_THROWS_WITH(client::load_or_make_key(file), has("device.key is damaged"));
  CHECK(contents(file) == damaged);
}

TEST_CASE("Only a new key at a known address or under a known name is a changed key") {
  const Scratch folder;
  const auto meets = [&](const client::ServerIdentity& server) {
    return !client::KnownServers(folder / "known").meet(server);
  };
  CHECK(meets(server_with('a')));
  CHECK(meets(server_with('a', "Den", {"moved"})));
  CHECK_FALSE(meets(server_with('b', "Attic")));
  CHECK_FALSE(meets(server_with('b', "Attic", {"moved"})));
  CHECK_FALSE(meets(server_with('b', "den", {"elsewhere"})));
  CHECK(meets(server_with('c', "Attic", {"server", 1})));
  client::KnownServers(folder / "known").trust(server_with('b'));
  CHECK(meets(server_with('b')));

  platform::write_file(folder / "known", "{");
  CHECK_THROWS_WITH(meets(server_with('d')), has("Line 1 of"));
}

TEST_CASE("A changed key is trusted only by the confirm key, on arrival and at a table") {
  TableFor<Chutes> game;
  Rig& rig = game.rig;
  REQUIRE(rig.lines[0].credentials.trusts(server_with('a')));
  std::size_t line = 0;
  if (GENERATE(true, false)) {
    tui::visit_server(rig.app, {{"server"}}, "Cy");
    line = 1;
  }
  CHECK_FALSE(rig.lines[line].credentials.trusts(server_with('b')));
  rig.trouble(untrusted, line);
  rig.pass(2s);
  rig.type("yt ");
  rig.press(tui::key::tab);
  rig.press(tui::key::enter);
  CHECK_THAT(rig.screen(), has("AAAA AAAA AAAA AAAA") && has("BBBB BBBB BBBB BBBB"));
  REQUIRE(rig.lines.size() == line + 1);

  SECTION("trusted") {
    rig.press(tui::confirm_key);
    REQUIRE(rig.lines.size() == line + 2);
    CHECK(rig.lines.back().credentials.trusts(server_with('b')));
    CHECK_FALSE(rig.profile.known_servers().meet(server_with('b')));
  }
  SECTION("left") {
    rig.press(tui::key::escape);
    CHECK_THAT(rig.screen(), has("You did not trust"));
    CHECK(rig.profile.known_servers().meet(server_with('b')));
  }
}

TEST_CASE("An owned name is tried again by itself, with a code, or given up for another") {
  Rig rig;
  tui::visit_server(rig.app, {{"server"}}, "Ada");
  rig.trouble(owned);
  CHECK_THAT(rig.screen(), has(sign_in::device_tag(rig.profile.device_key().public_key())));
  rig.pass(2s);
  REQUIRE(rig.lines.size() == 2);
  rig.trouble(owned, 1);
  answer(rig, "12");
  CHECK_THAT(rig.screen(), has("A code is six digits"));
  answer(rig, "123 456");
  REQUIRE(rig.lines.size() == 3);
  CHECK(rig.lines[2].credentials.code == "123456");
  rig.trouble({false, std::string(code::bad_code), "That code is wrong."}, 2);
  CHECK_THAT(rig.screen(), has("That code is wrong."));
  rig.press(tui::key::tab);
  answer(rig, "Cy");
  REQUIRE(rig.lines.size() == 4);
  CHECK(rig.lines[3].hello.name == "Cy");
  CHECK(rig.lines[3].credentials.code.empty());

  const bool has_seat = GENERATE(true, false);
  rig.say(reply::Welcome{.token = "", .name = "Cy", .server = "Den", .rejoined = has_seat}, 3);
  CHECK_THAT(rig.screen(), has(has_seat ? "Setting the table" : "Lobby of Den"));
}

TEST_CASE("A second person at the keyboard sits down once their name is let in") {
  TableFor<Chutes> game({}, with_bo());
  Rig& rig = game.rig;
  CHECK(rig.lines[1].credentials.key->public_key() == rig.lines[0].credentials.key->public_key());
  rig.trouble(owned, 1);
  CHECK_THAT(rig.screen(), has("Bo belongs to another device"));
  rig.pass(2s);
  REQUIRE(rig.lines.size() == 3);
  CHECK_THAT(rig.sent(2), has(R"("type":"join")"));
  rig.say(reply::Welcome{.token = "", .name = "Bo", .server = "Den"}, 2);
  CHECK_THAT(rig.screen(), has("Table K7QD"));
}

TEST_CASE("Giving up an old seat never quits a newer game that the key leads to") {
  const std::string match = GENERATE("K7QD", "OLD2");
  TableFor<Chutes> game;
  Rig rig;
  tui::open_menu(rig.app);
  const auto visit = std::make_shared<tui::ServerVisit>(rig, rig.profile, tui::ServerAccess{},
                                                        tui::Identity{"Ada"});
  tui::open_table(rig.app, visit, {.only_to_leave = true, .match = match});
  rig.say(reply::Welcome{.token = "", .name = "Ada", .server = "Den", .rejoined = true});
  rig.say(reply::Joined{"K7QD", 0});
  rig.say(game.table);
  CHECK((rig.sent().contains("quit")) == (match == "K7QD"));
}

}  // namespace parlor::test
