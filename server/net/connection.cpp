#include "server/net/connection.hpp"

#include "platform/system.hpp"

namespace parlor::server {
namespace {

// A connection gets its own allowance only while all of them together are within theirs.
constexpr std::size_t congested_at = 1 << 20;
constexpr std::size_t all_congested_at = 64 << 20;
constexpr std::size_t max_unsent = 4 << 20;
constexpr std::size_t all_max_unsent = 256 << 20;
constexpr std::size_t max_unsent_when_short = 64 << 10;
constexpr std::size_t all_put_off = all_congested_at / 2;

constexpr std::chrono::seconds stall_limit{14};
constexpr std::chrono::seconds linger{2};

}  // namespace

void Traffic::require_room(const AddressQuota* quota) const {
  if (quota != nullptr && quota->connections >= terms.settings.max_connections_per_address) {
    throw Refusal(code::limit, "Your machine has too many connections to this server.");
  }
}

Connection::Connection(Socket socket, std::shared_ptr<AddressQuota> quota, EventLoop& loop,
                       Lobby& lobby, std::shared_ptr<Traffic> traffic)
    : Session(std::move(quota)),
      socket_(std::move(socket)),
      loop_(loop),
      lobby_(lobby),
      traffic_(std::move(traffic)),
      carrier_(*this, traffic_->terms),
      alarm_(loop.scheduler(), [this] { on_alarm(); }) {
  ++traffic_->connections;
}

Connection::~Connection() {
  --traffic_->connections;
  traffic_->unsent_bytes -= unsent_.size();
}

void Connection::start(Duration time_for_hello) {
  alarm_.set_in(time_for_hello);
  read_in(EventLoop::Lane::strangers, std::static_pointer_cast<Connection>(shared_from_this()));
}

void Connection::read(Input& input) {
  input.size = socket_.read_some(asio::buffer(input.bytes), input.error);
}

void Connection::handle_input(const Input& input, std::shared_ptr<InputSource> self) {
  if (input.error == asio::error::would_block) return wait_to_read(std::move(self));
  if (input.error) return end_input(input.error);
  take({input.bytes.data(), input.size});
  if (const auto shared = lane()) return read_in(*shared, std::move(self));
  loop_.read_later(std::move(self));
}

void Connection::wait_to_read(std::shared_ptr<InputSource> self) {
  auto ready = [this, self = std::move(self)](const boost::system::error_code& error) mutable {
    if (error) return end_input(error);
    if (const auto shared = lane()) return read_in(*shared, std::move(self));
    read_now(std::move(self));
  };
  socket_.async_wait(Socket::wait_read, std::move(ready));
}

void Connection::read_now(std::shared_ptr<InputSource> self) {
  Input input;
  read(input);
  handle_input(input, std::move(self));
}

// Handshakes and signatures are slow, and a tournament's bots take all the time that there is.
std::optional<EventLoop::Lane> Connection::lane() const {
  if (stage == Stage::stranger) return EventLoop::Lane::strangers;
  if (bot && tournament != nullptr) return EventLoop::Lane::entrants;
  return std::nullopt;
}

void Connection::read_in(EventLoop::Lane lane, std::shared_ptr<InputSource> self) {
  loop_.do_later(lane, [this, self = std::move(self)] mutable { read_now(std::move(self)); });
}

// After half a close the client may still be reading, so the socket stays as it is.
void Connection::end_input(const boost::system::error_code& error) {
  const bool closed = error == asio::error::eof || error == asio::error::connection_reset;
  lobby_.disconnect(*this, !closed);
  loop_.touch();
}

void Connection::take(std::string_view bytes) {
  if (stage == Stage::gone) return;
  const bool was_stranger = stage == Stage::stranger;
  try {
    const Flow flow = carrier_.receive(bytes);
    if (flow != Flow::open) {
      lobby_.disconnect(*this, flow == Flow::lost);
      // It may still be owed answers, and may never close its side.
      flow == Flow::input_ended ? alarm_.set_in(linger) : close();
    }
  } catch (const Refusal& too_long) {
    lobby_.dismiss(*this, too_long);
  }
  if (was_stranger && stage == Stage::admitted && unsent_.empty()) alarm_.cancel();
}

void Connection::encrypted(std::string binding) {
  is_encrypted = true;
  channel = std::move(binding);
}

void Connection::take_web_request(const std::string& forwarded_for, bool forwarded_https) {
  const TimePoint now = loop_.scheduler().now();
  channel.clear();  // A page cannot read it.
  // A proxy on this machine would make every guest look local. Nobody else is believed.
  if (const auto guest = platform::ip_address(forwarded_for); guest && !quota()) {
    auto theirs = traffic_->quotas.find(*guest, now);
    traffic_->require_room(theirs.get());
    count_against(std::move(theirs));
    address = *guest;
    is_proxied = true;
    is_encrypted = forwarded_https;
  }
  if (quota() && !quota()->requests.take(now)) {
    throw Refusal(code::too_fast, "Too many requests. Wait a moment.");
  }
  if (traffic_->terms.settings.tls_only && !is_encrypted) {
    throw Refusal(code::unsupported, "This server takes only encrypted connections. Use https://.");
  }
}

bool Connection::take_line(std::string_view line) {
  lobby_.receive(*this, line);
  return stage != Stage::gone;
}

void Connection::send_bytes(std::string_view bytes) {
  if (closing_ || bytes.empty()) return;
  const bool waiting = !unsent_.empty();
  const bool put_off = !waiting && can_wait(bytes.size());
  if (!waiting && !put_off) bytes.remove_prefix(write_what_fits(bytes));
  if (bytes.empty() || closing_) return;

  const bool short_of_room = traffic_->unsent_bytes > all_max_unsent;
  if (unsent_.size() + bytes.size() > (short_of_room ? max_unsent_when_short : max_unsent)) {
    return drop();
  }
  unsent_ += bytes;
  traffic_->unsent_bytes += bytes.size();
  if (!waiting) put_off ? write_later() : wait_to_write();
}

// Those with no seat may be thousands who all get the same news, at a system call each.
bool Connection::can_wait(std::size_t size) const {
  return !seat && stage == Stage::admitted && size <= max_unsent_when_short &&
         traffic_->unsent_bytes + size <= all_put_off;
}

void Connection::write_later() {
  loop_.do_later(EventLoop::Lane::onlookers, [this, self = shared_from_this()] {
    const bool was_behind = missed_states;
    write_unsent();
    if (was_behind) loop_.touch();  // It has been brought up to date.
  });
}

std::size_t Connection::write_what_fits(std::string_view bytes) {
  boost::system::error_code error;
  const std::size_t size = socket_.write_some(asio::buffer(bytes.data(), bytes.size()), error);
  if (error && error != asio::error::would_block) drop();
  return size;
}

void Connection::wait_to_write() {
  alarm_.set_in(closing_ ? linger : stall_limit);
  socket_.async_wait(Socket::wait_write,
                     [this, self = shared_from_this()](const boost::system::error_code& error) {
                       error ? drop() : write_unsent();
                       loop_.touch();
                     });
}

bool Connection::make_progress() {
  const std::size_t size = write_what_fits(unsent_);
  unsent_.erase(0, size);
  traffic_->unsent_bytes -= size;
  return size > 0;
}

void Connection::write_unsent() {
  make_progress();
  if (!socket_.is_open()) return;
  if (!unsent_.empty()) return wait_to_write();
  unsent_.shrink_to_fit();
  if (closing_) return close();
  if (stage == Stage::admitted) alarm_.cancel();
  lobby_.drained(*this);
}

bool Connection::congested() const {
  return unsent_.size() > (traffic_->unsent_bytes > all_congested_at ? 0 : congested_at);
}

// Closing with input unread sends a reset, which can cost the client our last words. So we
// finish our side and give the client a moment to finish its own.
void Connection::close() {
  carrier_.close();
  closing_ = true;
  alarm_.set_in(linger);
  boost::system::error_code ignored;
  if (unsent_.empty()) socket_.shutdown(Socket::shutdown_send, ignored);
}

void Connection::on_alarm() {
  if (closing_) return drop();
  // The system calls a socket writable only once much of its buffer is free, so a slow reader
  // may have been reading all along.
  if (!unsent_.empty()) return make_progress() ? alarm_.set_in(stall_limit) : drop();
  if (stage == Stage::gone) return close();
  if (stage == Stage::stranger)
    lobby_.dismiss(*this, {code::hello_first, "No hello came in time."});
}

// The next read then fails, and tells the lobby.
void Connection::drop() {
  closing_ = true;
  boost::system::error_code ignored;
  socket_.close(ignored);
}

}  // namespace parlor::server
