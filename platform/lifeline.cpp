#include "platform/lifeline.hpp"

#include <array>
#include <memory>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

namespace parlor::platform {
namespace {

struct Lifeline {
  asio::posix::stream_descriptor input;
  std::function<void()> on_cut;
  std::array<char, 64> ignored{};
};

void read_until_cut(const std::shared_ptr<Lifeline>& line) {
  line->input.async_read_some(asio::buffer(line->ignored),
                              [line](const boost::system::error_code& error, std::size_t) {
                                error ? line->on_cut() : read_until_cut(line);
                              });
}

}  // namespace

void watch_lifeline(asio::io_context& io, std::function<void()> on_cut) {
  read_until_cut(std::make_shared<Lifeline>(
      Lifeline{asio::posix::stream_descriptor(io, ::dup(STDIN_FILENO)), std::move(on_cut)}));
}

}  // namespace parlor::platform
