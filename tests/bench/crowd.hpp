// Thousands of clients on one thread, playing with simple answers.
#pragma once

#include <deque>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "platform/asio_fwd.hpp"
#include "protocol/lines.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/players.hpp"

namespace parlor::test {

bool has_type(std::string_view line, std::string_view type);
// The string after the first "key": in a line. Throws if there is none.
std::string text_after(std::string_view line, std::string_view key);

// A connection that hands over each line. Its end comes as an empty one.
class Line : public std::enable_shared_from_this<Line> {
 public:
  using Handler = std::function<void(std::string_view)>;
  static std::shared_ptr<Line> open(asio::io_context& io, const Address& address,
                                    const std::string& name, Handler on_line, bool bot = false);

  Line(asio::io_context& io, Handler on_line) : socket_(io), on_line_(std::move(on_line)) {}
  void send(std::string_view bytes);
  // The handler hears no more.
  void close();

 private:
  void read();

  asio::ip::tcp::socket socket_;
  Handler on_line_;
  std::array<char, 4096> input_{};
  LineSplitter lines_{max_server_line};
};

struct Habits {
  std::string create;
  Range think_ms{0, 0};
  int missed_turns_in_100 = 0;
  bool visit_leaderboard = false;  // And hang up, after each match.
};

struct Tallies {
  std::int64_t states = 0;
  std::int64_t matches = 0;
  std::int64_t surprises = 0;  // Errors, lost connections, skipped states, timeouts not meant.
  Samples replies;             // From a turn's last command to its state.
  Samples lateness;            // Of timeouts.
  Samples visits;              // From connecting to the leaderboard.
};

class Crowd;

// Two clients who play match after match.
class Duel {
 public:
  Duel(Crowd& crowd, std::string name, Habits habits);
  const std::string& match() const { return match_; }
  bool playing() const { return seq_ >= 0; }

 private:
  void connect();
  void hear(Seat seat, std::string_view line);
  void hear_state(std::string_view line);
  void answer();

  Crowd& crowd_;
  std::string name_;
  Habits habits_;
  std::array<std::shared_ptr<Line>, 2> lines_;
  asio::steady_timer thinking_;
  std::string match_;
  std::array<std::string, 2> answers_;
  int seq_ = -1;
  int visits_ = 0;
  bool missing_turn_ = false;
  Time::time_point connected_at_;
  Time::time_point answered_at_;
  Time::time_point deadline_;
};

class Crowd {
 public:
  explicit Crowd(Address server) : address(std::move(server)) {}

  // Returns once they are all playing.
  void add(int count, const Habits& habits);
  // Starts the tallies afresh.
  void run_for(Time::duration time);
  void run_until(const std::function<bool()>& done);
  // Repeats for as long as the crowd runs.
  void every(Millis interval, const std::function<void()>& action);

  asio::io_context io{1};
  Address address;
  Random random{1};
  std::size_t first_name = 0;  // Players are named by number.
  Tallies tallies;
  std::deque<Duel> duels;
};

}  // namespace parlor::test
