#include "tests/support/league.hpp"

#include <format>

#include "tests/support/players.hpp"

namespace parlor::test {

LongLeague::LongLeague(Address address) : address_(std::move(address)) {
  for (int number = 0; number < 6; ++number) {
    entrants_.push_back({std::format("Entrant {}", number)});
  }
  connect();
  Peer& organiser = entrants_.front().peer.value();
  organiser.send(request::CreateTournament{
      "mixed", Format::league, tournament_rounds.max, {.table = {2, 0, 0}}});
  code_ = organiser.expect<reply::Tournament>().code;
  for (Entrant& entrant : entrants_) {
    Peer& peer = entrant.peer.value();
    peer.send(request::Join{code_});
    while (!peer.expect<reply::Tournament>().you.entry) {
    }
  }
  organiser.send(request::Start{});
  const auto has_begun = [this] {
    step();
    return !entrants_.front().state.empty();
  };
  if (!eventually(has_begun)) throw std::runtime_error("The tournament did not begin. " + faults_);
}

void LongLeague::connect() {
  for (int number = 0; Entrant& entrant : entrants_) {
    Peer& peer = entrant.peer.emplace(address_, Peer::carrier(number++));
    peer.send(request::Hello{.name = entrant.name, .token = entrant.token});
    entrant.token = peer.expect<reply::Welcome>().token;
  }
}

void LongLeague::step() {
  for (Entrant& entrant : entrants_) {
    while (const auto line = entrant.peer.value().read_line(0ms)) hear(entrant, *line);
  }
}

void LongLeague::hear(Entrant& entrant, const std::string& line) {
  if (is_state(line)) return hear_state(entrant, line);
  json::Document document;
  const ServerMessage message = decode_server_message(document.parse(line)).value();
  if (const auto* joined = std::get_if<reply::Joined>(&message)) {
    if (std::exchange(entrant.match, joined->match) != joined->match) entrant.state.clear();
    entrant.seat = joined->seat.value();
  } else if (const auto* news = std::get_if<reply::Tournament>(&message)) {
    if (news->phase == TournamentPhase::finished) ending_ = *news;
  } else if (std::holds_alternative<reply::Error>(message) && !stopping_) {
    fault(entrant, line);
  }
}

void LongLeague::hear_state(Entrant& entrant, const std::string& line) {
  const int gained = number_after(line, "seq") - number_after(entrant.state, "seq");
  if (gained < 0 || (gained == 0 && view_in(line) != view_in(entrant.state))) {
    fault(entrant, std::format("saw {} and then {}", entrant.state, line));
  }
  if (gained > 0 && is_last_state(line) && !line.contains(R"("reason":"ended")")) {
    ++entrant.results;
  }
  entrant.state = line;
  if (!stopping_) entrant.peer.value().write(simple_answer(line, entrant.seat));
}

void LongLeague::stop(int kills) {
  stopping_ = true;
  entrants_.front().peer.value().send(request::Organise{code_, OrganiserAction::stop});
  eventually([this] {
    step();
    return ending_.has_value();
  });
  if (!ending_) return fault(entrants_.front(), "heard of no end");
  step();
  for (const Entrant& entrant : entrants_) {
    const auto row = std::ranges::find(ending_->standings, entrant.name, &reply::EntrantRow::name);
    const int played = row == ending_->standings.end() ? -1 : row->played;
    if (!Range{0, kills}.contains(played - entrant.results)) {
      fault(entrant, std::format("saw {} results, and has {}", entrant.results, played));
    }
  }
}

void LongLeague::fault(const Entrant& entrant, std::string_view what) {
  faults_ += std::format("{}: {}\n", entrant.name, what);
}

}  // namespace parlor::test
