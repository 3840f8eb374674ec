// Puts the server together.
#include "server/serve.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include "platform/lifeline.hpp"
#include "platform/system.hpp"
#include "protocol/contact.hpp"
#include "server/log.hpp"
#include "server/net/beacon.hpp"
#include "server/net/bot_processes.hpp"
#include "server/net/listener.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

// Empty if another server has the directory.
platform::Descriptor claim_data_dir(const platform::Path& dir) {
  std::error_code error;
  std::filesystem::create_directories(dir, error);
  if (error) platform::throw_errno("Cannot make the data directory " + dir.string(), error.value());
  return platform::lock_file(dir / "server.lock", platform::Wait::no);
}

// It holds tokens and dice, so it is made for its owner alone. SQLite's own files follow suit.
std::string database_path(const platform::Path& dir) {
  const auto path = dir / "parlor.db";
  if (!std::filesystem::exists(path)) platform::write_file(path, "", platform::Access::owner);
  return path;
}

std::string invitation(const Listener& listener, const Settings& settings) {
  const Address address = listener.address();
  if (listener.ip().is_loopback()) {
    return "Only this machine can join:\n  parlor --connect " + address.short_text() + "\n";
  }
  std::string commands;
  for (const auto& interface : platform::interfaces()) {
    const bool same_kind =
        listener.ip().is_v6() || interface.address.find(':') == std::string::npos;
    const bool served =
        listener.ip().is_unspecified() ? same_kind : interface.address == address.host;
    if (!served || interface.loopback) continue;
    commands +=
        "  parlor --connect " + Address{interface.address, address.port}.short_text() + "\n";
  }
  if (commands.empty()) return "This machine has no network address yet.\n";
  return fmt::format("Friends choose Join and pick \"{}\", or run:\n{}", settings.name, commands);
}

std::unique_ptr<Beacon> start_beacon(EventLoop& loop, const Listener& listener, const Lobby& lobby,
                                     const Services& services) {
  const auto ip = listener.ip();
  if (ip.is_loopback() || (ip.is_v6() && !ip.is_unspecified())) return nullptr;
  const discovery::Server fixed{.id = services.new_token(),
                                .name = services.settings.name,
                                .port = listener.address().port,
                                .password = !services.settings.password.empty()};
  try {
    return std::make_unique<Beacon>(loop, ip.is_v4() ? ip.to_v4() : asio::ip::address_v4::any(),
                                    [&lobby, fixed] {
                                      discovery::Server server = fixed;
                                      server.players = lobby.people();
                                      server.open_tables = lobby.open_tables();
                                      return server;
                                    });
  } catch (const boost::system::system_error& error) {
    log::warn(fmt::format("Join will not list this server, as UDP port {} cannot be used: {}.",
                          discovery::port, error.code().message()));
    return nullptr;
  }
}

}  // namespace

int serve(const Settings& settings) {
  const platform::Path dir = settings.data_dir;
  const auto lock = claim_data_dir(dir);
  if (!lock) {
    fmt::print(stderr,
               "parlor-server: Another server is using {}, so stop it or choose another "
               "--data-dir.\n",
               dir.string());
    return platform::exit_code::in_use;
  }
  if (sodium_init() < 0) throw std::runtime_error("The system has no source of random numbers.");

  EventLoop loop;
  asio::signal_set signals(loop.io(), SIGINT, SIGTERM);
  Listener listener(loop, settings);
  log::open(dir / "logs" / "server.log", !settings.quiet);
  std::filesystem::create_directories(settings.leaderboard_dir);
  Store store(database_path(dir), settings.leaderboard_dir,
              std::int64_t{settings.history_mib} << 20);
  BotProcesses bots(loop, listener.address().from_this_machine(), settings.max_bots);
  const Services services{
      settings,
      loop.scheduler(),
      store,
      bots,
      [&loop](Job job) { loop.background(std::move(job)); },
      [](std::span<unsigned char> bytes) { randombytes_buf(bytes.data(), bytes.size()); },
      [] { return std::max<std::int64_t>(0, std::time(nullptr)); }};
  const Contact contact{listener.address().from_this_machine(), services.new_token()};
  Lobby lobby(services, contact.pass);
  write_contact(dir, contact);
  listener.start(lobby);
  const auto beacon = start_beacon(loop, listener, lobby, services);

  const auto stop = [&] {
    if (loop.stopping()) return;
    lobby.shut_down();
    loop.stop();
  };
  signals.async_wait([&](const boost::system::error_code&, int) { stop(); });
  if (settings.lifeline) platform::watch_lifeline(loop.io(), stop);

  fmt::print("{}{}\n{}", listening_prefix, listener.address().text(),
             settings.quiet ? "" : invitation(listener, settings));
  std::fflush(stdout);
  log::info(fmt::format("Parlor {} keeps its data in {}", platform::version(), dir.string()));

  loop.run([&] { lobby.flush(); });
  remove_contact(dir);
  log::info("Stopped");
  return 0;
}

}  // namespace parlor::server
