#include "client/tankwar/remote_game.hpp"

#include <algorithm>
#include <format>

#include "client/bot/seed.hpp"
#include "client/tankwar/drawing.hpp"

namespace parlor::tankwar::cli {
namespace {

constexpr std::chrono::seconds time_to_seat_bots{30};

bool everyone_is_here(const ServerMessage& message) {
  const auto* table = std::get_if<reply::Table>(&message);
  return table != nullptr && std::ranges::all_of(table->seats, [](const reply::SeatInfo& seat) {
           return seat.presence == Presence::here;
         });
}

}  // namespace

RemoteGame::RemoteGame(const Options& options) {
  sit_down(options);
  const auto deadline = std::chrono::steady_clock::now() + time_to_seat_bots;
  while (std::chrono::steady_clock::now() < deadline) {
    auto message = links_[0]->poll(Millis(100));
    if (message && everyone_is_here(*message)) {
      links_[0]->send(request::Start{});
      return;
    }
    if (message) take(std::move(*message));
  }
  throw std::runtime_error("The server's bot did not come to the table.");
}

RemoteGame::~RemoteGame() {
  if (!finished_) links_[0]->send(request::End{});
}

void RemoteGame::sit_down(const Options& options) {
  // Names must be unique on a shared server. As bots, the tanks stay off its leaderboard.
  const int number = bot::fresh_seed() % 100'000;
  const auto connect = [&](Seat seat) -> Mailbox& {
    const request::Hello hello{.name = std::format("Tank {} {}", letter_of(seat), number),
                               .bot = true,
                               .password = options.password};
    return links_[seat].emplace(io_, options.server, hello);
  };
  Mailbox& host = connect(0);
  host.send(request::Create{.setup = options.setup, .watch = options.people == 0});
  const std::string match = host.expect<reply::Joined>().match;
  if (options.people == 2) {
    connect(1).send(request::Join{match});
    links_[1]->expect<reply::Joined>();
  }
  for (Seat seat = options.people; seat < 2; ++seat) {
    host.send(request::AddBot{options.level, seat});
  }
}

reply::State RemoteGame::next_state() {
  while (!unread_) {
    if (auto message = links_[0]->poll(Millis(100))) take(std::move(*message));
    drain_guest();
  }
  seq_ = unread_->seq;
  finished_ = unread_->result.has_value();
  moves_ = {};
  return *std::exchange(unread_, std::nullopt);
}

bool RemoteGame::moved_on() {
  while (!unread_) {
    auto message = links_[0]->poll(Millis(0));
    if (!message) break;
    take(std::move(*message));
  }
  return unread_.has_value();
}

void RemoteGame::move(Seat seat, Action action) {
  moves_[seat] = action;
  send_move(seat);
}

void RemoteGame::send_move(Seat seat) {
  if (moves_[seat]) links_[seat]->send(command_message<Move>({Verb::move, {*moves_[seat]}}, seq_));
}

void RemoteGame::take(ServerMessage message) {
  if (auto* state = std::get_if<reply::State>(&message)) {
    if (!std::holds_alternative<Scene<TankWar>>(state->scene)) {
      throw std::runtime_error("The server is playing another game.");
    }
    if (state->seq != seq_ || state->result) {
      unread_ = std::move(*state);
    } else if (state->waiting.contains(0)) {
      send_move(0);
    }
  } else if (const auto* error = std::get_if<reply::Error>(&message)) {
    // A move that came after the deadline, or twice after a rejoin, does no harm.
    const std::string& why = error->code;
    if (why != code::stale && why != code::not_your_turn && why != code::not_playing) {
      throw std::runtime_error(printable(error->message));
    }
  } else if (const auto* welcome = std::get_if<reply::Welcome>(&message);
             std::holds_alternative<reply::Left>(message) || (welcome && !welcome->rejoined)) {
    throw std::runtime_error("The server has closed the table.");
  }
}

// Tank B's link hears the same states as the host's. Only its own troubles matter.
void RemoteGame::drain_guest() {
  while (links_[1]) {
    auto message = links_[1]->poll(Millis(0));
    if (!message) return;
    if (std::holds_alternative<reply::Joined>(*message)) send_move(1);
    if (std::holds_alternative<reply::Error>(*message)) take(std::move(*message));
  }
}

}  // namespace parlor::tankwar::cli
