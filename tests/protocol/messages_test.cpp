#include <sstream>

#include "protocol/address.hpp"
#include "protocol/discovery.hpp"
#include "protocol/lines.hpp"
#include "protocol/replay_file.hpp"
#include "protocol/text.hpp"
#include "tests/support/catch.hpp"

namespace parlor::test {
namespace {

using namespace std::string_literals;

TEST_CASE("A bad message is refused with its cause") {
  const std::string create = R"({"type":"create","game":"tankwar","options":)";
  const auto [line, cause] = GENERATE_REF(table<std::string, std::string>({
      {"GET / HTTP/1.1", "not valid JSON"},
      {R"({"type":"start"} x)", "not valid JSON"},
      {"{\"type\":\"start\"}\0x"s, "not valid JSON"},
      {"{\"type\":\"chat\",\"text\":\"\xff\"}", "UTF-8"},
      {R"({"type":"chat","text":"\ud800"})", "UTF-8"},
      {std::string(30'000, '[') + std::string(30'000, ']'), "nested"},
      {"[]", "must be an object"},
      {R"({"type":7})", R"("type" must be a string)"},
      {R"({"type":"join"})", R"("match" is missing)"},
      {R"({"type":"join","match":7})", R"("match" must be a string)"},
      {R"({"type":"hello","protocol":1,"bot":1})", "true or false"},
      {R"({"type":"roll","seq":1.9})", "whole number"},
      {R"({"type":"roll","seq":true})", "whole number"},
      {R"({"type":"roll","seq":"1"})", "whole number"},
      {R"({"type":"roll","seq":4294967297})", "whole number"},
      {R"({"type":"roll","seq":99999999999999999999999})", "whole number"},
      {R"({"type":"roll","seq":1e999})", "not valid JSON"},
      {R"({"type":"create","game":"chess"})", "tankwar, chutes, zapper"},
      {create + "3}", R"("options" must be an object)"},
      {create + R"({"life":0}})", "from 1 to 1000000"},
      {create + R"({"seed":-1}})", "0 or more"},
      {create + R"({"pace":-0.5}})", "from 0 to 10"},
      {create + R"({"tanks":[]}})", "entries"},
      {create + R"({"tanks":[{"x":0,"y":0,"dir":"north"},{}]}})", "left, up, right, down"},
      {R"({"type":"create","game":"chutes","options":{"jumps":[[4]]}})", "missing"},
      {R"({"type":"create","game":"chutes","options":{"jumps":[[4,9,1]]}})", "too many"},
  }));
  CAPTURE(line.substr(0, 90));
  json::Document document;
  CHECK_THROWS_WITH(decode_client_message(document.parse(line)), has(cause));
}

const tankwar::View two_tanks{.tanks = {{}, {}}, .bullets = {}};

TEST_CASE("Unknown fields, types and events are ignored") {
  json::Document document;
  CHECK(decode_client_message(document.parse(R"({"x":{"type":[1]},"type":"start"})"))->index() ==
        ClientMessage(request::Start{}).index());
  CHECK_FALSE(decode_server_message(document.parse(R"({"type":"fireworks"})")));

  reply::State state;
  state.scene = Scene<TankWar>{two_tanks, {Timeout{0}, Quit{1}}};
  std::string line = encode(state);
  line.replace(line.find("timeout"), 7, "unheard");
  const auto got = std::get<reply::State>(*decode_server_message(document.parse(line)));
  CHECK(std::get<Scene<TankWar>>(got.scene).events.size() == 1);
}

TEST_CASE("A state cannot speak of a seat that it lacks") {
  reply::State state;
  state.scene = Scene<TankWar>{two_tanks, {Timeout{2}}};
  json::Document document;
  CHECK_THROWS_WITH(decode_server_message(document.parse(encode(state))), has("seat"));
}

TEST_CASE("Messages are written without spaces, and any text survives") {
  CHECK(encode(reply::Joined{"K7QD", {}}) == R"({"type":"joined","match":"K7QD","seat":null})"
                                             "\n");
  CHECK(encode(command_message(Command<tankwar::Move>{Verb::move, {tankwar::Action::left}}, 3)) ==
        R"({"type":"move","action":"left","seq":3})"
        "\n");
  const std::string text = "\"\\\n\x1b é 猫 🐞";
  json::Document document;
  const auto got = decode_client_message(document.parse(encode(request::Chat{text})));
  CHECK(std::get<request::Chat>(*got).text == text);
}

TEST_CASE("Lines come out the same however the bytes are cut") {
  const std::string stream = "one\n\r\n\ntwo\r\n  \nthree and more\nunfinished";
  for (std::size_t size = 1; size <= stream.size(); ++size) {
    LineSplitter splitter(14);
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < stream.size(); at += size) {
      std::string_view bytes = std::string_view(stream).substr(at, size);
      while (const auto line = splitter.next(bytes)) lines.emplace_back(*line);
    }
    REQUIRE(lines == std::vector<std::string>{"one", "two\r", "three and more"});
    std::string_view more = "12345";
    REQUIRE_THROWS_WITH(splitter.next(more), has("14 bytes"));
  }
}

TEST_CASE("Names") {
  for (const std::string good :
       {"Ada", "O'Neil, \"Z\"", "=1+1", "李雷", "Zoë", "🐞", "👩\u200d🚀"}) {
    CHECK(checked_name(" " + good + " ") == good);
  }
  for (const std::string& bad :
       {""s, "   "s, "a\nb"s, "\x1b[2J"s, "a\0b"s, "a\xc2\x9b"s, "a\xe2\x80\xae!"s,
        "a\xe2\x81\xa6"s, "\u200b"s, "\u200d"s, "\u3164"s, "\u2800"s, "\u3000"s, "\u0301"s,
        "a\u2028"s, "a\xff"s, std::string(33, 'x')}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(checked_name(bad), Refusal);
  }
  CHECK(name_key("ZOË") == name_key("zoe\u0308"));
  CHECK(name_key("Straße") == name_key("STRASSE"));
  CHECK(name_key("Zoe") != name_key("Zoë"));
  CHECK(name_key("Jo Ann") == name_key("\u3000Jo \u200D\u2003\tAnn\n"));
  CHECK(name_key("Jo Ann") != name_key("JoAnn"));
  CHECK(printable("a\x1b[1m\n\xff猫") == "a?[1m??猫");
  CHECK(name_with_ending(std::string(32, 'x'), " (2)") == std::string(28, 'x') + " (2)");
}

TEST_CASE("An address of numbers is decimal, or is refused") {
  CHECK(Address::parse("192.168.001.020:099") == Address{"192.168.1.20", 99});
  CHECK(Address::parse("[010.0.08.000]").host == "10.0.8.0");
  for (const char* name : {"3com", "1.2.3.den", "cafe", "0xford", "den.", "::ffff:1.2.3.4"})
    CHECK(Address::parse(name).host == name);
  for (const char* bad : {"7420", "127.1", "1.2.3", "1.2.3.4.5", "1.2.3.256", "1..2.3", "1.2.3.4.",
                          "0x7f.0.0.1", "0X7F000001", "2130706433", "0", "."}) {
    CAPTURE(bad);
    CHECK_THROWS_WITH(Address::parse(bad), has("four numbers from 0 to 255"));
  }
}

TEST_CASE("Addresses") {
  CHECK(Address::parse(" den ") == Address{"den", 7420});
  CHECK(Address::parse("127.0.0.1:99") == Address{"127.0.0.1", 99});
  CHECK(Address::parse("::1") == Address{"::1", 7420});
  CHECK(Address::parse("[::1]") == Address{"::1", 7420});
  CHECK(Address::parse("[::1]:99").text() == "[::1]:99");
  for (const char* bad : {"", ":7", "den:", "den:0", "den:65536", "den:7x", "[::1", "[", "a b"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(Address::parse(bad), Refusal);
  }
}

TEST_CASE("Discovery never answers with more than it was sent") {
  discovery::Server server{.id = std::string(32, 'f'), .name = {}, .port = 65535};
  for (int count = 0; count < max_name_length; ++count) server.name += "🐞";
  const std::string answer = discovery::answer(discovery::question(), server);
  CHECK(discovery::read_answer(answer).value().name == server.name);
  CHECK(answer.size() <= discovery::question().size());
  CHECK(discovery::answer(R"({"type":"discover","protocol":1})", server).empty());
  CHECK(discovery::answer(answer + std::string(300, ' '), server).empty());
  CHECK_FALSE(discovery::read_answer(R"({"type":"server","port":1e9})"));
}

TEST_CASE("A replay file reads as people copy it, or says what is wrong") {
  reply::Replay header{
      .match = "K7QD", .game = {}, .players = {"A", "B"}, .result = {}, .frames = 2};
  reply::Frame first;
  first.scene = Scene<TankWar>{two_tanks};
  reply::Frame last = first;
  last.seq = 1;
  const std::string frames = encode(first) + encode(last);
  const auto open = [](const std::string& text) {
    return ReplayFile(std::make_unique<std::istringstream>(text));
  };
  const std::string text = encode(header) + frames;
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : text) windows += c == '\n' ? "\r\n\r\n" : std::string(1, c);
  CHECK(open(windows).frame(1).seq == 1);
  CHECK(open(text.substr(0, text.size() - 1)).frame(1).seq == 1);

  CHECK_THROWS_WITH(open(""), has("empty"));
  CHECK_THROWS_WITH(open(frames), has("Line 1: this is not a Parlor replay"));
  CHECK_THROWS_WITH(open(encode(header) + encode(last)), has("1 of its 2 frames"));
  CHECK_THROWS_WITH(open(text + frames), has("Line 4"));
  CHECK_THROWS_WITH(open(text.substr(0, text.size() - 9)).frame(1), has("Line 3"));
  header.version = 2;
  CHECK_THROWS_WITH(open(encode(header) + frames), has("newer"));
}

}  // namespace
}  // namespace parlor::test
