// Encryption, certificates, and proofs that go astray.
#include <future>
#include <random>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

Peer encrypted(const Address& address) {
  Peer peer(address);
  peer.encrypt();
  return peer;
}

std::string fingerprint_of(const Server& server) {
  return encrypted(server.address()).tls().peer_fingerprint();
}

reply::Challenge challenge_through(Peer& peer) {
  peer.send(request::Challenge{});
  return peer.expect<reply::Challenge>();
}

std::string refusal_of_hello(Peer& peer, const request::Hello& hello) {
  peer.send(hello);
  return refusal_of([&] { peer.expect<reply::Welcome>(); });
}

TEST_CASE("A server keeps its fingerprint through a crash, and no other has it") {
  Server server;
  const std::string fingerprint = fingerprint_of(server);
  server.kill();
  server.start();
  CHECK(fingerprint_of(server) == fingerprint);
  CHECK(fingerprint_of(Server()) != fingerprint);
}

TEST_CASE("With --tls-only, plain text is told so, and the server's own bots still play") {
  const Server server({"--tls-only"});
  CHECK_THROWS_WITH(Peer(server.address(), "Bo"), has("TLS"));
  Peer ada = Device{"Ada"}.connect(server.address());
  ada.send(create_line("tankwar", R"(,"turn_seconds":0)"));
  ada.write(encode(request::AddBot{Level::easy}) + encode(request::Start{}));
  ada.expect<reply::State>();
  ada.send(R"({"type":"move","action":"right"})");
  CHECK(ada.expect<reply::State>().seq == 1);
}

TEST_CASE("A stock client speaks the protocol over TLS 1.3, and TLS 1.2 is refused") {
  const Server server({"--tls-only", "--password", "sesame"});
  const auto with = [&](const std::string& version) {
    return run(Scratch(), {"python3", source_file("tests/end_to_end/stock_client.py"),
                           std::to_string(server.address().port), version})
        .output;
  };
  CHECK(with("TLSv1_2") == "TLSV1_ALERT_PROTOCOL_VERSION\n");
  CHECK(with("TLSv1_3") == "TLSv1.3\nwelcome\njoined\n");
}

struct CertificateFiles : Scratch {
  CertificateFiles() {
    const std::string other = platform::make_certificate();
    constexpr std::string_view certificate = "-----BEGIN CERTIFICATE";
    platform::write_file(*this / "both", pem);
    platform::write_file(*this / "key", pem.substr(0, pem.find(certificate)));
    platform::write_file(*this / "certificate", pem.substr(pem.find(certificate)));
    platform::write_file(*this / "other key", other.substr(0, other.find(certificate)));
    platform::write_file(*this / "junk", "Dear diary\n");
  }
  std::string pem = platform::make_certificate();
};

TEST_CASE("A host's own certificate is served, from one file or two") {
  const CertificateFiles files;
  const std::string fingerprint = platform::TlsContext(files.pem).fingerprint();
  CHECK(fingerprint_of(Server({"--certificate", files / "both"})) == fingerprint);
  const Server server({"--certificate", files / "certificate", "--certificate-key", files / "key"});
  CHECK(fingerprint_of(server) == fingerprint);
  CHECK_THAT(
      run(files, {program("parlor-server"), "status", "--data-dir", server.data_dir()}).output,
      has(sign_in::short_fingerprint(fingerprint)));
}

TEST_CASE("A certificate that cannot be used gets one line that says why") {
  const CertificateFiles files;
  const auto [certificate, key, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"missing", "", "no file missing"},
      {"junk", "key", "no usable certificate"},
      {"certificate", "", "no private key"},
      {"certificate", "other key", "not the certificate's"},
      {"", "key", "needs --certificate"},
  }));
  const Outcome outcome =
      run(files, {program("parlor-server"), "--listen=127.0.0.1", "--port=0", "--lifeline",
                  "--certificate", certificate, "--certificate-key", key});
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(outcome.output, has(cause));
  CHECK(std::ranges::count(outcome.output, '\n') == 1);
}

TEST_CASE("A recorded hello opens no other connection") {
  const Server server({"--password", "sesame"});
  Peer first = encrypted(server.address());
  const auto recorded = Device{"Ada", "sesame"}.hello_for(first, challenge_through(first));
  REQUIRE(refusal_of_hello(first, recorded).empty());

  for (const bool over_tls : {false, true}) {
    for (const bool asks : {false, true}) {
      Peer again = over_tls ? encrypted(server.address()) : Peer(server.address());
      if (asks) challenge_through(again);
      CHECK(refusal_of_hello(again, recorded) == "bad_proof");
    }
  }
  Peer keyless = encrypted(server.address());
  challenge_through(keyless);
  CHECK(refusal_of_hello(keyless, {.name = "Ada", .password_proof = recorded.password_proof}) ==
        "bad_password");
}

// A TLS server that passes a real server's challenge on to whoever connects.
class Impostor {
 public:
  explicit Impostor(std::string_view pem) : context_(pem) {
    sockaddr_in own{};
    own.sin_family = AF_INET;
    own.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof own;
    auto* any = reinterpret_cast<sockaddr*>(&own);
    REQUIRE(::bind(listener_.get(), any, size) == 0);
    REQUIRE(::listen(listener_.get(), 1) == 0);
    REQUIRE(::getsockname(listener_.get(), any, &size) == 0);
    address = {"127.0.0.1", ntohs(own.sin_port)};
  }

  request::Hello collect_answer(reply::Challenge challenge) {
    pollfd waiting{listener_.get(), POLLIN, 0};
    REQUIRE(::poll(&waiting, 1, static_cast<int>(patience / 1ms)) == 1);
    Peer victim(platform::Descriptor(::accept(listener_.get(), nullptr, nullptr)));
    victim.encrypt(context_);
    victim.read_line().value();
    challenge.fingerprint = context_.fingerprint();
    victim.write(encode(ServerMessage(challenge)));
    const std::string line = victim.read_line().value();
    CHECK_THAT(line, !has("sesame"));
    json::Document document;
    return std::get<request::Hello>(decode_client_message(document.parse(line)).value());
  }

  Address address;

 private:
  platform::TlsContext context_;
  platform::Descriptor listener_{::socket(AF_INET, SOCK_STREAM, 0)};
};

TEST_CASE("A proof that an impostor relays is refused, even if it has the server's certificate") {
  const CertificateFiles files;
  const Server server({"--password", "sesame", "--certificate", files / "both"});
  const bool has_certificate = GENERATE(false, true);
  const bool over_tls = GENERATE(false, true);
  Impostor impostor(has_certificate ? files.pem : platform::make_certificate());
  Peer relay = over_tls ? encrypted(server.address()) : Peer(server.address());

  SECTION("of a key") {
    const Device ada{"Ada", "sesame"};
    [[maybe_unused]] const auto victim =
        std::async(std::launch::async, [&] { ada.connect(impostor.address); });
    CHECK(refusal_of_hello(relay, impostor.collect_answer(challenge_through(relay))) ==
          "bad_proof");
    CHECK_NOTHROW(ada.connect(server.address()));
  }
  SECTION("of the password, from parlor-bot") {
    const platform::Child bot({{program("parlor-bot"), "--connect", impostor.address.text(),
                                "--match", "K7QD", "--password", "sesame"},
                               files.environment()});
    const request::Hello hello = impostor.collect_answer(challenge_through(relay));
    REQUIRE(hello.password_proof);
    CHECK(refusal_of_hello(relay, hello) == (hello.key ? "bad_proof" : "bad_password"));
  }
}

std::string client_hello() {
  std::string none;
  std::string bytes;
  platform::TlsStream(platform::TlsContext::for_clients()).receive({}, none, bytes);
  return bytes;
}

TEST_CASE("Handshakes that stall or are garbage harm nobody else, and are closed") {
  const Server server({"--hello-seconds", "3"});
  Peer ada = Device{"Ada"}.connect(server.address());
  const std::string hello = client_hello();
  std::mt19937 random(14);
  std::vector<Peer> crowd;
  for (int count = 0; count < 50; ++count) {
    std::string garbled = hello;
    for (int flips = 0; flips < 8; ++flips) {
      garbled[1 + random() % (hello.size() - 1)] = static_cast<char>(random());
    }
    for (const std::string& bytes : {hello.substr(0, 1 + random() % hello.size()), hello, garbled,
                                     hello + std::string(20'000, '\x17')}) {
      crowd.emplace_back(server.address()).write(bytes);
    }
  }
  CHECK_NOTHROW(Device{"Bo"}.connect(server.address()));
  CHECK(Pair(server.address(), create_line("zapper")).play_out().result);
  for (Peer& peer : crowd) CHECK(peer.closes());
  ada.send(request::Status{});
  CHECK_NOTHROW(ada.expect<reply::Status>());
}

TEST_CASE("A handshake that never ends gets no more time than a hello") {
  const Server server({"--hello-seconds", "0.5"});
  Peer endless(server.address());
  // One record that promises 16 KiB, and then a byte at a time.
  endless.write({"\x16\x03\x01\x40\x00", 5});
  CHECK(eventually([&] {
    char byte = 0;
    endless.write("\x01");
    return ::recv(endless.socket(), &byte, 1, MSG_DONTWAIT) >= 0 || errno != EAGAIN;
  }));
  // A loaded machine can miss the half second.
  CHECK(eventually([&] { return refusal_of([&] { Peer(server.address(), "Ada"); }).empty(); }));
}

TEST_CASE("A line that is too long is refused over TLS too") {
  const Server server;
  Peer ada = Device{"Ada"}.connect(server.address());
  ada.write(std::string(300'000, 'x'));
  CHECK(ada.expect<reply::Error>().code == "limit");
  CHECK(ada.closes());
}

}  // namespace
}  // namespace parlor::test
