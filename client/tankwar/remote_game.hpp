// One game on a server, with every tank seated.
#pragma once

#include <boost/asio/io_context.hpp>

#include "client/tankwar/mailbox.hpp"

namespace parlor::tankwar::cli {

class RemoteGame {
 public:
  struct Options {
    Address server;
    std::optional<std::string> password;
    Setup<TankWar> setup;
    int people = 2;  // They take the first seats, each on a connection of its own.
    Level level = Level::normal;
  };

  // Returns once the game has been told to start.
  explicit RemoteGame(const Options& options);
  // Leaves no game running on the server.
  ~RemoteGame();

  // Each state once, in order. Its scene is Tank War's.
  reply::State next_state();
  // Whether the server has gone on to another state without us.
  bool moved_on();
  // Answers the latest state.
  void move(Seat seat, Action action);

 private:
  void sit_down(const Options& options);
  void take(ServerMessage message);
  void drain_guest();
  void send_move(Seat seat);

  asio::io_context io_{1};
  std::array<std::optional<Mailbox>, 2> links_;  // The first is the host's.
  std::optional<reply::State> unread_;
  int seq_ = -1;
  std::array<std::optional<Action>, 2> moves_;  // Kept to send again after a rejoin.
  bool finished_ = false;
};

}  // namespace parlor::tankwar::cli
