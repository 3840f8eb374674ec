#include "tests/protocol/schema.hpp"

#include <csignal>
#include <set>

#include "platform/system.hpp"
#include "protocol/contact.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/sign_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {
namespace {

using Json = Schema::Json;

// A line for each value that fits, so that the file can be read and its changes reviewed.
std::string laid_out(const Json& value, std::size_t indent = 0) {
  if (std::string flat = value.dump(); !value.is_structured() || indent + flat.size() < 84)
    return flat;
  std::string text = value.is_object() ? "{" : "[";
  for (const auto& [key, member] : value.items()) {
    text += (text.size() == 1 ? "\n" : ",\n") + std::string(indent + 1, ' ');
    if (value.is_object()) text += Json(key).dump() + ": ";
    text += laid_out(member, indent + 1);
  }
  return text + (value.is_object() ? "}" : "]");
}

TEST_CASE("protocol/schema.json is up to date") {
  const Path file = source_file("protocol/schema.json");
  const std::string schema = laid_out(Schema::whole()) + '\n';
  if (platform::environment("PARLOR_UPDATE_SCHEMA")) platform::replace_file(file, schema);
  INFO("Run this test with PARLOR_UPDATE_SCHEMA=1 to rewrite it.");
  CHECK(bool{contents(file) == schema});
}

// Talks to a real server and keeps both sides of the conversation.
struct Recorder {
  void say(Peer& peer, const std::string& line) {
    said["client"].push_back(Json::parse(line));
    peer.send(line);
  }
  Json hear(Peer& peer, const std::string& type) {
    for (;;) {
      said["server"].push_back(Json::parse(peer.read_line().value()));
      if (said["server"].back()["type"] == type) return said["server"].back();
    }
  }
  Json ask(Peer& peer, const std::string& line, const std::string& type) {
    say(peer, line);
    return hear(peer, type);
  }

  void seat_both(const std::string& create) {
    const Json match = ask(ada, create, "joined")["match"];
    ask(bob, Json{{"type", "join"}, {"match", match}}.dump(), "joined");
  }
  void play_out() {
    say(ada, R"({"type":"start"})");
    for (Json state; !state.contains("result") || state["result"].is_null();) {
      for (const Seat seat : {0, 1}) {
        Peer& peer = seat == 0 ? ada : bob;
        state = hear(peer, "state");
        const std::string answer = simple_answer(state.dump(), seat);
        if (!answer.empty()) say(peer, answer);
      }
    }
  }

  Server server;
  Peer ada{server.address()};
  Peer bob{server.address()};
  Json said;
};

void talk_of_the_evening(Recorder& talk) {
  Peer& ada = talk.ada;
  Peer& bob = talk.bob;
  talk.ask(ada, R"({"type":"ratings","game":"chutes"})", "ratings");
  talk.ask(ada, R"({"type":"player","name":"Ada","game":"chutes"})", "player");
  talk.ask(ada, R"({"type":"tonight"})", "tonight");
  talk.ask(ada, R"({"type":"entrance"})", "entrance");
  talk.ask(ada, R"({"type":"people"})", "people");
  talk.ask(ada, R"({"type":"lobby_chat","text":"Anyone?"})", "lobby_chat");
  talk.ask(ada, R"({"type":"invite","name":"Bob","game":"zapper"})", "joined");
  const Json match = talk.hear(bob, "invited")["match"];
  talk.say(bob, Json{{"type", "decline"}, {"match", match}}.dump());
  talk.hear(ada, "left");
  talk.ask(ada, R"({"type":"create","game":"tankwar","options":{"players":3,"pace":0}})", "joined");
  for (int bots = 0; bots < 2; ++bots) talk.say(ada, R"({"type":"add_bot","level":"easy"})");
  talk.ask(ada, R"({"type":"start"})", "waiting");
  talk.ask(ada, R"({"type":"quit"})", "left");
  talk.ask(ada, R"({"type":"play_now","game":"zapper"})", "joined");
  talk.ask(ada, R"({"type":"quit"})", "left");

  const Json code = talk.ask(
      ada,
      R"({"type":"create_tournament","game":"chutes","format":"league","rounds":1,"options":{"pace":0}})",
      "tournament")["code"];
  const auto about_it = [&](const char* type) { return Json{{"type", type}, {"code", code}}; };
  for (Peer* peer : {&ada, &bob}) {
    talk.ask(*peer, Json{{"type", "join"}, {"match", code}}.dump(), "tournament");
  }
  Json start = about_it("organise");
  start["action"] = "start";
  talk.ask(ada, start.dump(), "state");
  talk.ask(bob, R"({"type":"quit"})", "state");
  while (talk.hear(ada, "tournament")["phase"] != "finished") continue;
  talk.ask(ada, R"({"type":"tournaments"})", "tournaments");
  talk.ask(ada, about_it("tournament_games").dump(), "tournament_games");
  talk.ask(ada, about_it("standings_csv").dump(), "standings_csv");
  talk.ask(ada, R"({"type":"leave_tournament"})", "left");
}

Json conversation() {
  Recorder talk;
  auto& [server, ada, bob, said] = talk;
  const Json token = talk.ask(ada, R"({"type":"hello","protocol":1,"name":"Ada","narrated":true})",
                              "welcome")["token"];
  talk.ask(ada, R"({"type":"ping"})", "pong");
  talk.ask(ada, R"({"type":"games"})", "games");
  talk.ask(bob, R"({"type":"hello","protocol":1,"name":"Bob","bot":true})", "welcome");
  talk.ask(bob, R"({"type":"browse"})", "tables");
  for (const auto& game : all_games) {
    talk.seat_both(create_line(name_of(game), R"(,"turn_seconds":0)"));
    talk.play_out();
  }
  talk.ask(ada, R"({"type":"chat","text":"Again?"})", "chat");
  const Json match = talk.ask(ada, R"({"type":"rematch"})", "joined")["match"];
  talk.ask(bob, Json{{"type", "watch"}, {"match", match}}.dump(), "joined");
  talk.ask(ada, R"({"type":"add_bot","level":"easy"})", "table");
  talk.ask(ada, R"({"type":"remove","seat":1})", "table");
  talk.ask(ada, R"({"type":"end"})", "left");

  talk.seat_both(create_line("chutes"));
  talk.ask(ada, R"({"type":"start"})", "state");
  talk.ask(ada, R"({"type":"undo"})", "error");
  talk.ask(ada, R"({"type":"pause"})", "clock");
  talk.ask(ada, R"({"type":"resume"})", "clock");
  const Json csv = talk.ask(ada, R"({"type":"save"})", "saved")["csv"];
  talk.ask(ada, R"({"type":"saves"})", "saves");
  talk.ask(ada, Json{{"type", "load"}, {"csv", csv}}.dump(), "table");
  talk.ask(ada, R"({"type":"quit"})", "left");
  talk.ask(ada, R"({"type":"leaderboard","game":"chutes"})", "leaderboard");
  talk.ask(ada, R"({"type":"history"})", "history");
  talk.ask(ada, R"({"type":"replay","id":1,"count":1})", "frame");
  talk.ask(ada, R"({"type":"status"})", "status");
  talk_of_the_evening(talk);

  // The settings file keeps this on loopback.
  Peer owner(server.address());
  const Json hello{{"type", "hello"},
                   {"protocol", 1},
                   {"name", "Ada"},
                   {"private", true},
                   {"password", read_contact(server.data_dir())->pass}};
  talk.ask(owner, hello.dump(), "welcome");
  const Path config = server.data_dir().parent_path() / "config/parlor";
  std::filesystem::create_directories(config);
  platform::write_file(config / "server.conf", "listen = 127.0.0.1\nport = 0\n");
  talk.ask(owner, R"({"type":"host","name":"Den"})", "hosting");

  Peer cy(server.address());
  const auto key = sign_in::DeviceKey::generate();
  const Json challenge = talk.ask(cy, R"({"type":"challenge"})", "challenge");
  const std::string signature =
      key.sign({challenge["fingerprint"], "", challenge["nonce"], key.public_key(), "Cy"});
  talk.ask(
      cy,
      json::to_text(request::Hello{.name = "Cy", .key = key.public_key(), .signature = signature}),
      "welcome");
  talk.ask(cy, json::to_text(request::AddDevice{sign_in::CodeAgreement().share()}), "add_device");
  talk.ask(owner, R"({"type":"admin","action":"rename","name":"Cy","value":"Di"})", "roster");
  talk.hear(cy, "renamed");

  talk.seat_both(create_line("tankwar"));
  talk.ask(ada, R"({"type":"start"})", "state");
  server.process().signal(SIGTERM);
  talk.hear(ada, "notice");
  server.process().wait(patience);
  server.start();
  ada = Peer(server.address());
  talk.ask(ada, Json{{"type", "hello"}, {"protocol", 1}, {"token", token}}.dump(), "clock");
  return said;
}

Outcome validate(const std::string& side, const Json& messages) {
  const Scratch scratch;
  Json schema = Json::parse(contents(source_file("protocol/schema.json")));
  schema.erase("anyOf");
  schema["items"]["$ref"] = "#/$defs/" + side;
  platform::write_file(scratch / "schema.json", schema.dump());
  platform::write_file(scratch / "messages.json", messages.dump());
  return run(scratch, {"jsonschema", "-i", "messages.json", "schema.json"});
}

TEST_CASE("Real traffic has every type of message, and fits the schema") {
  const Json said = conversation();
  for (const std::string side : {"client", "server"}) {
    std::set<std::string> types;
    for (const auto& message : said[side]) types.insert(message["type"].get<std::string>());
    CHECK(types.size() == (side == "client" ? std::variant_size_v<ClientMessage>
                                            : std::variant_size_v<ServerMessage>));
    const Outcome outcome = validate(side, said[side]);
    INFO(outcome.output.substr(0, 2000));
    CHECK(outcome.exit_code == 0);
  }
  CHECK(
      validate("client", Json::parse(R"([{"type":"create","game":"zapper","options":{"bugs":4}}])"))
          .exit_code == 1);
}

}  // namespace
}  // namespace parlor::test
