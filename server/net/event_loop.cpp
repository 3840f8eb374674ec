#include "server/net/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace parlor::server {
namespace {

// Each is a read, so this bounds a busy batch. It is enough to share a commit among many turns,
// and few enough that a connection is still in the processor's cache when its answer is sent.
constexpr int deferred_a_batch = 192;
constexpr std::chrono::milliseconds worker_linger{100};

}  // namespace

// The background thread only posts here, so sockets and timers need no locks.
EventLoop::EventLoop()
    : scheduler_(&std::chrono::steady_clock::now),
      io_(BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO),
      timer_(io_) {}

void EventLoop::touch() {
  if (!std::exchange(touched_, true)) asio::post(io_, [this] { end_batch(); });
}

void EventLoop::touch_then(std::function<void()> action) {
  deferred_.push_back(std::move(action));
  touch();
}

void EventLoop::end_batch() {
  touched_ = false;
  after_batch_();
  run_deferred();
  if (stopping_ && jobs_ == 0) return io_.stop();

  // The timer is only ever brought forward, so most batches need no system call for it.
  const auto due = scheduler_.next();
  if (!due || (timer_due_ && *timer_due_ <= *due)) return;
  timer_due_ = due;
  timer_.expires_at(*due);
  timer_.async_wait([this](const boost::system::error_code& cancelled) {
    if (cancelled || stopping_) return;
    timer_due_.reset();
    scheduler_.run_due();
    touch();
  });
}

void EventLoop::run_deferred() {
  for (int done = 0; !deferred_.empty(); ++done) {
    if (done == deferred_a_batch && !stopping_) return touch();
    deferred_.front()();
    deferred_.pop_front();
  }
}

void EventLoop::background(Job job) {
  ++jobs_;
  retire_worker_.cancel();
  auto work = [this, job = std::move(job)] {
    asio::post(io_, [this, then = job()] {
      if (--jobs_ == 0) retire_worker_.set_in(worker_linger);
      then();
      touch();
    });
  };
  try {
    if (!worker_) worker_.emplace(1);
  } catch (const boost::system::system_error&) {
    return work();  // The system allows no more threads, and a result must still be written.
  }
  asio::post(*worker_, std::move(work));
}

void EventLoop::run(std::function<void()> after_batch) {
  after_batch_ = std::move(after_batch);
  const auto keep_running = asio::make_work_guard(io_);
  touch();
  io_.run();
}

void EventLoop::stop() {
  stopping_ = true;
  touch();
}

}  // namespace parlor::server
