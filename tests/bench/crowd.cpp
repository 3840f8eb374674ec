#include "tests/bench/crowd.hpp"

#include <format>
#include <print>

#include <boost/asio/write.hpp>

namespace parlor::test {

bool has_type(std::string_view line, std::string_view type) {
  constexpr std::string_view opening = R"({"type":")";
  if (!line.starts_with(opening)) return false;
  line.remove_prefix(opening.size());
  return line.substr(0, line.find('"')) == type;
}

std::string text_after(std::string_view line, std::string_view key) {
  const std::string opening = std::format(R"("{}":")", key);
  const std::size_t found = line.find(opening);
  if (found == std::string_view::npos)
    throw std::runtime_error(std::format("No {} in {}", key, line));
  line.remove_prefix(found + opening.size());
  return std::string(line.substr(0, line.find('"')));
}

std::shared_ptr<Line> Line::open(asio::io_context& io, const Address& address,
                                 const std::string& name, Handler on_line, bool bot) {
  auto line = std::make_shared<Line>(io, std::move(on_line));
  line->socket_.connect(
      {asio::ip::make_address(address.host), static_cast<std::uint16_t>(address.port)});
  line->socket_.set_option(asio::ip::tcp::no_delay(true));
  line->send(encode(ClientMessage(request::Hello{.name = name, .bot = bot})));
  line->read();
  return line;
}

void Line::send(std::string_view bytes) {
  boost::system::error_code ignored;  // The read reports it.
  asio::write(socket_, asio::buffer(bytes.data(), bytes.size()), ignored);
}

void Line::close() { socket_.close(); }

void Line::read() {
  socket_.async_read_some(
      asio::buffer(input_),
      [this, self = shared_from_this()](boost::system::error_code error, std::size_t size) {
        if (!socket_.is_open()) return;
        if (error) return on_line_({});
        std::string_view bytes(input_.data(), size);
        while (const auto line = lines_.next(bytes)) {
          on_line_(*line);
          if (!socket_.is_open()) return;
        }
        read();
      });
}

Duel::Duel(Crowd& crowd, std::string name, Habits habits)
    : crowd_(crowd), name_(std::move(name)), habits_(std::move(habits)), thinking_(crowd.io) {
  connect();
}

void Duel::connect() {
  connected_at_ = Time::now();
  for (const Seat seat : {0, 1}) {
    if (lines_[seat]) lines_[seat]->close();
    // The server may not yet have seen the last visit's connections close.
    lines_[seat] =
        Line::open(crowd_.io, crowd_.address, std::format("{}.{}.{}", name_, seat, visits_ % 4),
                   [this, seat](std::string_view line) { hear(seat, line); });
  }
  ++visits_;
  lines_[0]->send(habits_.create + '\n');
}

void Duel::hear(Seat seat, std::string_view line) {
  if (is_state(line)) {
    if (seat == 0) hear_state(line);
  } else if (has_type(line, "joined") && seat == 0) {
    match_ = text_after(line, "match");
    lines_[1]->send(encode(request::Join{match_}));
  } else if (has_type(line, "joined")) {
    lines_[0]->send(encode(request::Start{}));
  } else if (has_type(line, "leaderboard")) {
    crowd_.tallies.visits.add(Time::now() - connected_at_);
    connect();
  } else if (line.empty() || has_type(line, "error")) {
    if (++crowd_.tallies.surprises < 5) std::print("{} was surprised: {}\n", name_, line);
  }
}

void Duel::hear_state(std::string_view line) {
  Tallies& tallies = crowd_.tallies;
  const auto now = Time::now();
  const bool timed_out = line.contains(R"("type":"timeout")");
  ++tallies.states;
  if (number_after(line, "seq") != ++seq_ || timed_out != missing_turn_) ++tallies.surprises;
  if (timed_out) {
    tallies.lateness.add(now - deadline_);
  } else if (seq_ > 0) {
    tallies.replies.add(now - answered_at_);
  }

  missing_turn_ = false;
  if (is_last_state(line)) {
    ++tallies.matches;
    seq_ = -1;
    if (!habits_.visit_leaderboard) return lines_[0]->send(habits_.create + '\n');
    return lines_[0]->send(encode(request::Leaderboard{{}, *find_game(text_after(line, "game"))}));
  }
  for (const Seat seat : {0, 1}) answers_[seat] = simple_answer(line, seat);
  if (habits_.think_ms.max == 0) return answer();

  deadline_ = now + Millis(number_after(line, "deadline_ms"));
  missing_turn_ = crowd_.random.between(0, 99) < habits_.missed_turns_in_100;
  if (missing_turn_) return;
  thinking_.expires_after(std::chrono::microseconds(
      crowd_.random.between(1000 * habits_.think_ms.min, 1000 * habits_.think_ms.max)));
  thinking_.async_wait([this](boost::system::error_code cancelled) {
    if (!cancelled) answer();
  });
}

void Duel::answer() {
  for (const Seat seat : {0, 1}) {
    if (answers_[seat].empty()) continue;
    answered_at_ = Time::now();
    lines_[seat]->send(answers_[seat]);
  }
}

void Crowd::add(int count, const Habits& habits) {
  for (int added = 0; added < count; ++added) {
    const Duel& duel =
        duels.emplace_back(*this, "P" + std::to_string(first_name + duels.size()), habits);
    run_until([&] { return duel.playing(); });
  }
}

void Crowd::run_for(Time::duration time) {
  tallies = {};
  io.run_for(time);
}

void Crowd::run_until(const std::function<bool()>& done) {
  const auto deadline = Time::now() + patience;
  while (!done()) {
    if (io.run_one_until(deadline) == 0 || Time::now() > deadline) {
      throw std::runtime_error("The server did not answer.");
    }
  }
}

void Crowd::every(Millis interval, const std::function<void()>& action) {
  auto timer = std::make_shared<asio::steady_timer>(io, interval);
  timer->async_wait([=, this](boost::system::error_code) mutable {
    timer.reset();
    action();
    every(interval, action);
  });
}

}  // namespace parlor::test
