// The main thread's loop, its one system timer, and the background thread.
#pragma once

#include <array>
#include <deque>
#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "platform/asio_fwd.hpp"
#include "server/services.hpp"

namespace parlor::server {

// What one read found.
struct Input {
  boost::system::error_code error;
  std::size_t size = 0;
  // Small, so that a client that floods gets one short read before the others have their turn.
  std::array<char, 512> bytes{};
};

// Something to read from, which takes turns with the others. It lives while `self` is passed on.
class InputSource {
 public:
  virtual ~InputSource() = default;
  // Never blocks.
  virtual void read(Input& input) = 0;
  // Acts on what `read` found.
  virtual void handle_input(const Input& input, std::shared_ptr<InputSource> self) = 0;
  // Does both, once there is input.
  virtual void wait_to_read(std::shared_ptr<InputSource> self) = 0;
};

// A member of something that may be destroyed while the loop runs. A handler can be on its way
// already by then, and closing the socket does not recall it.
class Lifetime {
 public:
  auto guard(auto handler) const {
    return [alive = std::weak_ptr(alive_), handler](const boost::system::error_code& error,
                                                    auto result) {
      if (!alive.expired()) handler(error, std::move(result));
    };
  }

 private:
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

class EventLoop {
 public:
  // Work that comes in crowds: hearing those who have yet to be let in, hearing the bots of
  // tournaments, and writing to those who have no seat.
  enum class Lane : std::uint8_t { strangers, entrants, onlookers };
  using Chore = std::move_only_function<void()>;

  EventLoop();

  asio::io_context& io() { return io_; }
  Scheduler& scheduler() { return scheduler_; }

  // Has `after_batch` called once the events that are ready now have been handled. That is what
  // groups many turns into one commit, with no delay when there is only one.
  void touch();
  // Also gives `source` a turn after that batch or, when many wait, after one soon to follow.
  void read_later(std::shared_ptr<InputSource> source);
  // Each lane gets a short time after each batch, so that no crowd holds up play or another crowd.
  void do_later(Lane lane, Chore chore);
  void background(Job job);

  void run(std::function<void()> after_batch);
  // No alarm rings after this, and run() returns once the background work is done.
  void stop();
  bool stopping() const { return stopping_; }

 private:
  void end_batch();
  void give_turns();
  void work_on(std::deque<Chore>& chores);
  std::deque<Chore>& chores_in(Lane lane) { return lanes_[std::to_underlying(lane)]; }

  Scheduler scheduler_;  // First, because connections that `io_` owns have alarms.
  asio::io_context io_;
  asio::steady_timer timer_;
  std::optional<TimePoint> timer_due_;
  std::function<void()> after_batch_;
  std::deque<std::shared_ptr<InputSource>> sources_;
  std::vector<Input> inputs_;  // Of the sources whose turn it is.
  std::array<std::deque<Chore>, 3> lanes_;
  bool touched_ = false;
  bool stopping_ = false;
  int jobs_ = 0;
  // The thread lives only while there is work. While there are two, Linux counts a reference on
  // every socket call, and stalls whenever the table of descriptors grows.
  std::optional<asio::thread_pool> worker_;
  Alarm retire_worker_{scheduler_, [this] { worker_.reset(); }};
};

}  // namespace parlor::server
