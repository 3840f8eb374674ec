// Holds an evening on the real server, and keeps what it wrote and answered as a release's
// fixtures. It runs only when it is named, and its keys are made for the purpose.
#include <format>
#include <ranges>

#include "platform/system.hpp"
#include "protocol/contact.hpp"
#include "protocol/json/writer.hpp"
#include "tests/server/fixtures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/players.hpp"

namespace parlor::test::maker {
namespace {

using Party = std::span<Peer>;

// Returns the first state that is left unanswered. Nobody has yet read their `joined`.
reply::State play(Party party, int turns = max_match_seq) {
  std::vector<Seat> seats;
  for (Peer& peer : party) seats.push_back(peer.expect<reply::Joined>().seat.value());
  for (;;) {
    reply::State state;
    for (Peer& peer : party) state = peer.expect<reply::State>();
    if (state.result || state.seq == turns) return state;
    for (auto&& [peer, seat] : std::views::zip(party, seats)) {
      peer.write(simple_answer(encode(state), seat));
    }
  }
}

reply::State hold_match(Peer& host, Party party, const std::string& game, const std::string& more,
                        int turns = max_match_seq) {
  host.send(std::format(R"({{"type":"create","watch":true,"game":"{}",)"
                        R"("options":{{"players":{},"pace":0,"turn_seconds":0{}}}}})",
                        game, party.size(), more));
  const std::string code = host.expect<reply::Joined>().match;
  for (std::size_t seat = 0; seat < party.size(); ++seat) {
    party[seat].send(request::Join{code});
    while (host.expect<reply::Table>().seats[seat].presence != Presence::here) {
    }
  }
  host.send(request::Start{});
  return play(party, turns);
}

std::string hold_tournament(Party pair, int rounds) {
  pair[0].send(request::CreateTournament{"zapper", Format::league, rounds, {.table = {2, 0, 0}}});
  const std::string code = pair[0].expect<reply::Tournament>().code;
  for (Peer& peer : pair) {
    peer.send(request::Join{code});
    while (!peer.expect<reply::Tournament>().you.entry) {
    }
  }
  pair[0].send(request::Start{});
  play(pair);
  return code;
}

template <class Reply>
std::string exchange(Peer& peer, const ClientMessage& request) {
  peer.send(request);
  return encode(request) + encode(peer.expect<Reply>());
}

void keep_replay(Peer& peer, int id, const Path& folder) {
  peer.send(request::Replay{{0, 0}, id});
  auto header = peer.expect<reply::Replay>();
  header.page_frames.reset();
  std::string lines = encode(header);
  for (int seq = 0; seq < header.frames;) {
    peer.send(request::Replay{{seq, max_page}, id});
    const int end = seq + peer.expect<reply::Replay>().page_frames.value();
    for (; seq < end; ++seq) lines += encode(peer.expect<reply::Frame>());
  }
  platform::write_file(folder / std::format("{}.jsonl", id), lines);
}

TEST_CASE("Write the fixtures of this version", "[.make-fixtures]") {
  const Path folder = platform::environment("PARLOR_FIXTURES").value();
  REQUIRE_FALSE(std::filesystem::exists(folder));
  std::filesystem::create_directories(folder / "replays");
  std::filesystem::create_directories(folder / "data/leaderboards");

  Server server({"--name", "Den"});
  const Address& address = server.address();
  const auto key = sign_in::DeviceKey::generate();
  const auto signed_in = [&](const char* name) { return Device{name, "", key}.connect(address); };
  std::array friends{signed_in("Ada"), signed_in("Zoë, \"Z\"")};
  std::array rivals{signed_in("Cy"), signed_in("Di")};
  Peer& ada = friends[0];
  Peer host(address);
  host.send(
      request::Hello{.name = "Host", .password = read_contact(server.data_dir()).value().pass});
  Belongings evening{key.secret(), ada.tls().peer_fingerprint(), {}};
  std::vector<Peer> crowd;
  for (int seat = 0; seat < 8; ++seat) {
    crowd.emplace_back(address, std::format("Tank {}", seat + 1));
    evening.crowd.tokens.push_back(crowd.back().token());
  }

  for (const char* game : {"zapper", "tankwar", "chutes"}) hold_match(host, friends, game, "");
  host.send(request::Admin{{}, AdminAction::strike, "", "1"});
  host.expect<reply::Roster>();
  hold_match(host, crowd, "tankwar", R"(,"life":1)");
  const std::string finished = hold_tournament(friends, 1);
  while (ada.expect<reply::Tournament>().phase != TournamentPhase::finished) {
  }
  hold_match(host, friends, "chutes", "", 5);
  host.send(request::Save{});
  platform::write_file(folder / "save.csv", host.expect<reply::Saved>().csv);
  const std::string unfinished = hold_tournament(rivals, 2);
  play(rivals, 1);
  evening.crowd.state = hold_match(host, crowd, "tankwar", "", 3);

  std::string answers = exchange<reply::History>(ada, request::History{});
  answers += exchange<reply::Saves>(ada, request::Saves{});
  for (const auto& game : all_games) {
    answers += exchange<reply::Leaderboard>(ada, request::Leaderboard{{}, game});
    answers += exchange<reply::Ratings>(ada, request::Ratings{{}, game});
    answers += exchange<reply::Player>(ada, request::Player{"Ada", game});
  }
  for (const std::string& code : {finished, unfinished}) {
    answers += exchange<reply::StandingsCsv>(ada, request::StandingsCsv{code});
    answers += exchange<reply::TournamentGames>(ada, request::TournamentGames{{}, code});
  }
  platform::write_file(folder / "answers.jsonl", answers);
  platform::write_file(folder / "evening.json", json::to_text(evening));
  for (int id = 1; id <= 4; ++id) keep_replay(ada, id, folder / "replays");

  server.process().close_input();
  REQUIRE(server.process().wait(patience) == 0);
  std::filesystem::copy(server.data_dir() / "parlor.db", folder / "data");
  for (const auto& game : all_games) {
    const std::string file = std::format("leaderboards/{}.csv", name_of(game));
    std::filesystem::copy(server.data_dir() / file, folder / "data" / file);
  }
}

}  // namespace
}  // namespace parlor::test::maker
