#include "server/net/event_loop.hpp"

#include <algorithm>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace parlor::server {
namespace {

// Enough to share a commit among many turns, and few enough that timers and newcomers wait little.
constexpr std::size_t reads_a_batch = 256;
// Answering this many takes about a round trip on a LAN, so the first have had time to reply.
constexpr std::size_t busy_from = 32;
constexpr std::chrono::microseconds lane_time{500};
constexpr std::chrono::milliseconds worker_linger{100};

}  // namespace

// The background thread only posts here, so sockets and timers need no locks.
EventLoop::EventLoop()
    : scheduler_(&std::chrono::steady_clock::now),
      io_(BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO),
      timer_(io_) {}

void EventLoop::touch() {
  if (std::exchange(touched_, true)) return;
  asio::post(io_, [this] {
    if (std::ranges::all_of(lanes_, std::ranges::empty)) return end_batch();
    // What came during the last batch is queued behind this, and is not to wait for a further one.
    asio::post(io_, [this] { end_batch(); });
  });
}

void EventLoop::read_later(std::shared_ptr<InputSource> source) {
  sources_.push_back(std::move(source));
  touch();
}

void EventLoop::do_later(Lane lane, Chore chore) {
  chores_in(lane).push_back(std::move(chore));
  touch();
}

void EventLoop::end_batch() {
  touched_ = false;
  after_batch_();
  if (stopping_ && jobs_ == 0) {
    for (auto& owed = chores_in(Lane::onlookers); !owed.empty();) work_on(owed);
    return io_.stop();
  }
  work_on(chores_in(Lane::onlookers));
  give_turns();
  work_on(chores_in(Lane::entrants));
  work_on(chores_in(Lane::strangers));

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

// When busy, a read finds input and spares a wait; when quiet, it would be wasted. All read before
// any acts, so that the kernel's code and ours each stay in the processor's cache.
void EventLoop::give_turns() {
  const std::size_t count = std::min(sources_.size(), reads_a_batch);
  const bool busy = count >= busy_from;
  if (busy && inputs_.size() < count) inputs_.resize(count);
  for (std::size_t index = 0; busy && index < count; ++index) sources_[index]->read(inputs_[index]);
  for (std::size_t done = 0; done < count; ++done) {
    std::shared_ptr<InputSource> self = std::move(sources_.front());
    sources_.pop_front();
    InputSource& source = *self;
    busy ? source.handle_input(inputs_[done], std::move(self))
         : source.wait_to_read(std::move(self));
  }
  if (!sources_.empty()) touch();
}

void EventLoop::work_on(std::deque<Chore>& chores) {
  if (chores.empty()) return;
  const auto end = std::chrono::steady_clock::now() + lane_time;
  // None that is added meanwhile, so that a client gets what it is owed before it is heard again.
  for (std::size_t left = chores.size(); left > 0; --left) {
    Chore chore = std::move(chores.front());
    chores.pop_front();
    chore();
    if (std::chrono::steady_clock::now() >= end) break;
  }
  if (!chores.empty()) touch();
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
