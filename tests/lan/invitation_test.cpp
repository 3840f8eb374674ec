// The QR code, read back from the real programs' screens as a camera would.
#include "protocol/sign_in.hpp"
#include "tests/lan/lan.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/peer.hpp"
#include "tests/tui/steps.hpp"

namespace parlor::test {
namespace {

// Empty if there is no code.
std::string scanned(const Terminal& terminal, bool light) {
  const Scratch scratch;
  platform::write_file(scratch / "screen.pgm", terminal.picture(light));
  const Outcome scan = run(scratch, {"zbarimg", "--quiet", "--raw", "--nodbus", "screen.pgm"});
  return scan.output.substr(0, scan.output.find('\n'));
}

void expect_code(Terminal& terminal, const std::string& link) {
  terminal.until([&] { return scanned(terminal, false) == link; });
  INFO(terminal.screen());
  CHECK(scanned(terminal, false) == link);
  CHECK(scanned(terminal, true) == link);
}

const std::string page_address = "http://10.77.0.1:7420";

std::string link_with(const std::string& password, const Machine& machine) {
  Peer peer({machine.address()});
  peer.send(request::Challenge{});
  return page_address +
         "/#k=" + sign_in::password_secret(password, peer.expect<reply::Challenge>().fingerprint);
}

void change_password(const Machine& machine, const std::string& password) {
  REQUIRE(
      run(machine.home(), machine.inside({program("parlor-server"), "password"}), password + "\n")
          .exit_code == 0);
}

TEST_CASE("The host's lobby has a code that scans, and that follows the password", "[qr]") {
  const Switch network;
  const Machine den(network, 1);
  Terminal host(den.home(), den.inside(as_ada()));
  host.expect("Play a bot");
  host.type("h\tDen" + keys::enter);
  host.expect(page_address);
  expect_code(host, page_address);
  change_password(den, "hush");
  expect_code(host, link_with("hush", den));

  // At this size, the list takes the code's place.
  Peer bo({den.address()});
  bo.send(request::Hello{.name = "Bo", .password = "hush"});
  bo.send(request::Create{Setup<Chutes>{}});
  host.expect("1 seat free");
  CHECK(scanned(host, false).empty());
  host.type("i");
  expect_code(host, link_with("hush", den));
  host.type(keys::escape);
  host.expect("1 seat free");
  host.resize(120, 30);
  expect_code(host, link_with("hush", den));
  host.expect("1 seat free");
}

TEST_CASE("Without colours, a key suits the code to a light terminal", "[qr]") {
  const Switch network;
  const Machine den(network, 1);
  Terminal host(den.home(), den.inside(as_ada()), {"NO_COLOR=1"});
  host.expect("Play a bot");
  host.type("h\tDen" + keys::enter);
  host.expect(page_address);
  host.type("i");
  CHECK(host.until([&] { return scanned(host, false) == page_address; }));
  host.type("\t");
  CHECK(host.until([&] { return scanned(host, true) == page_address; }));
}

TEST_CASE("The server's code stands in for the password only on a terminal", "[qr]") {
  const Switch network;
  const Machine den(network, 1);
  const std::string server = program("parlor-server");
  {
    Terminal piped(
        den.home(),
        den.inside({"bash", "-c", "exec \"$0\" --password hush > >(cat) 2>/dev/null", server}), {},
        80, 40);
    piped.expect("and type the password");
    CHECK(piped.until([&] { return scanned(piped, false) == page_address; }));
  }
  Terminal terminal(den.home(), den.inside({server, "--password", "hush"}), {}, 80, 30);
  terminal.expect("and need no password");
  expect_code(terminal, link_with("hush", den));
  change_password(den, "shush");
  const std::string link = link_with("shush", den);
  expect_code(terminal, link);

  const std::string secret = link.substr(link.find('=') + 1);
  CHECK(!terminal.output().contains(secret));
  CHECK(run(den.home(), {"grep", "-r", "--include=*.log", secret, "."}).exit_code == 1);
}

}  // namespace
}  // namespace parlor::test
