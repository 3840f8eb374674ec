// `parlor-server status`: asks the running server, as any client could.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "platform/asio_fwd.hpp"
#include "platform/files.hpp"
#include "protocol/codec.hpp"
#include "protocol/contact.hpp"
#include "protocol/lines.hpp"
#include "protocol/text.hpp"
#include "server/serve.hpp"

namespace parlor::server {
namespace {

// Everything that the server says to a client that asks and then closes its side.
std::string ask_for_status(const Contact& contact) {
  asio::io_context io;
  asio::ip::tcp::socket socket(io);
  boost::system::error_code error;
  socket.connect({asio::ip::make_address(contact.address.host),
                  static_cast<std::uint16_t>(contact.address.port)},
                 error);
  if (error) return {};
  const request::Hello hello{
      .name = "status " + std::to_string(::getpid()), .bot = true, .password = contact.pass};
  asio::write(socket, asio::buffer(encode(ClientMessage(hello)) + encode(request::Status{})),
              error);
  socket.shutdown(asio::socket_base::shutdown_send, error);

  std::string answer;
  asio::async_read(
      socket, asio::dynamic_buffer(answer, max_server_line),
      [&](const boost::system::error_code&, std::size_t size) { answer.resize(size); });
  io.run_for(std::chrono::seconds(5));
  if (!io.stopped()) throw std::runtime_error("The server does not answer.");
  return answer;
}

void print(const reply::Status& status, const Contact& contact) {
  const auto minutes = status.uptime_seconds / 60;
  fmt::print("Parlor {} on port {}, up {} h {} min\n", printable(status.version),
             contact.address.port, minutes / 60, minutes % 60);
  fmt::print("tables          {} ({} playing)\n", status.tables, status.playing);
  fmt::print("players         {} seated, {} connected\n", status.players, status.connections);
  fmt::print("turns a second  {:.1f}\n", status.turns_per_second);
  fmt::print("memory          {:.1f} MiB\n", static_cast<double>(status.memory_bytes) / (1 << 20));
}

}  // namespace

int print_status(const Settings& settings) {
  const auto contact = read_contact(settings.data_dir);
  const std::string answer = contact ? ask_for_status(*contact) : "";
  std::string_view rest = answer;
  LineSplitter lines(max_server_line);
  json::Document document;
  while (const auto line = lines.next(rest)) {
    const auto message = decode_server_message(document.parse(*line));
    if (!message) continue;
    if (const auto* error = std::get_if<reply::Error>(&*message)) {
      throw std::runtime_error(printable(error->message));
    }
    if (const auto* status = std::get_if<reply::Status>(&*message)) {
      print(*status, *contact);
      return 0;
    }
  }
  throw std::runtime_error("No server is running with the data directory " + settings.data_dir +
                           ".");
}

}  // namespace parlor::server
