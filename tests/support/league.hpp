// A long tournament whose entrants come over every carrier, and notice what should not happen.
#pragma once

#include "tests/support/peer.hpp"

namespace parlor::test {

class LongLeague {
 public:
  // Opens it and starts it.
  explicit LongLeague(Address address);

  // Everybody comes back, after a restart.
  void connect();
  // Answers what has come, without waiting.
  void step();
  // Holds the standings against the results that were seen. A kill may have hidden one from each.
  void stop(int kills);

  int games_seen() const { return entrants_.front().results; }
  // A line for each.
  const std::string& faults() const { return faults_; }

 private:
  struct Entrant {
    std::string name;
    std::optional<Peer> peer{};
    std::optional<std::string> token{};
    std::string match{};
    Seat seat = 0;
    std::string state{};  // The latest of that match.
    int results = 0;
  };

  void hear(Entrant& entrant, const std::string& line);
  void hear_state(Entrant& entrant, const std::string& line);
  void fault(const Entrant& entrant, std::string_view what);

  Address address_;
  std::vector<Entrant> entrants_;
  std::string code_;
  std::optional<reply::Tournament> ending_;
  bool stopping_ = false;  // Moves that are on their way may then be refused.
  std::string faults_;
};

}  // namespace parlor::test
