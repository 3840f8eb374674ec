// Puts the server together.
#include "server/serve.hpp"

#include <format>
#include <print>

#include <boost/asio/signal_set.hpp>
#include <sodium.h>
#include <unistd.h>

#include "platform/lifeline.hpp"
#include "platform/system.hpp"
#include "protocol/page.hpp"
#include "server/data_dir.hpp"
#include "server/invitation.hpp"
#include "server/log.hpp"
#include "server/net/bot_processes.hpp"
#include "server/net/lan_door.hpp"

namespace parlor::server {
namespace {

platform::TlsContext tls_for(const Settings& settings, Store& store) {
  if (settings.certificate.empty()) {
    if (!store.secret("certificate")) {
      store.set_secret("certificate", platform::make_certificate());
      store.commit();
    }
    return platform::TlsContext(store.secret("certificate").value());
  }
  std::string pem;
  for (const std::string& path : {settings.certificate, settings.certificate_key}) {
    if (path.empty()) continue;
    const auto text = platform::read_file(path, std::size_t{1} << 20U);
    if (!text) throw std::runtime_error("There is no file " + path + ".");
    pem += *text + '\n';
  }
  try {
    return platform::TlsContext(pem);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("Cannot use " + settings.certificate + ": " + error.what() + ".");
  }
}

}  // namespace

int serve(Settings settings) {
  DataDir dir(settings.data_dir);
  if (sodium_init() < 0) throw std::runtime_error("The system has no source of random numbers.");

  EventLoop loop;
  asio::signal_set signals(loop.io(), SIGINT, SIGTERM);
  LanDoor door(loop, settings);
  std::filesystem::create_directories(settings.leaderboard_dir);
  LeaderboardFolder leaderboard_folder(settings.leaderboard_dir);
  log::open(dir.path() / "logs" / "server.log", !settings.quiet);
  Store store(dir.path(), settings.leaderboard_dir);
  const platform::TlsContext tls = tls_for(settings, store);
  const Address address = door.own().address();
  BotProcesses bots(loop, address.from_this_machine(), settings.max_bots);
  const Services services{settings,
                          loop.scheduler(),
                          store,
                          leaderboard_folder,
                          bots,
                          door,
                          [&loop](Job job) { loop.background(std::move(job)); },
                          fill_from_system,
                          [] { return std::max<std::int64_t>(0, std::time(nullptr)); },
                          [&] { return dir.move_back(store.database()); },
                          tls.fingerprint(),
                          std::string(page_version())};
  const Contact contact{address.from_this_machine(), services.new_token(), tls.fingerprint()};
  Lobby lobby(services, contact.pass);
  bots.on_failure([&](const std::string& token) {
    if (!loop.stopping()) lobby.tables().with_token(token)->bot_failed(token);
  });
  dir.publish(contact);
  door.start(lobby, store, tls, services.new_token());

  const auto stop = [&] {
    if (loop.stopping()) return;
    lobby.shut_down();
    loop.stop();
  };
  signals.async_wait([&](const boost::system::error_code&, int) { stop(); });
  if (settings.lifeline) platform::watch_lifeline(loop.io(), stop);
  bool starter_is_done = false;  // Until then, whoever started us may be about to connect.
  if (settings.on_demand) {
    platform::watch_lifeline(loop.io(), [&] {
      starter_is_done = true;
      loop.touch();
    });
  }

  const bool on_terminal = ::isatty(STDOUT_FILENO) == 1;
  std::string invited_with = settings.password;
  const auto invite_browsers = [&] {
    invited_with = settings.password;
    std::print("{}", web_invitation(door.own(), settings, tls.fingerprint(), on_terminal));
    std::fflush(stdout);
  };
  std::print("{}{}\n", listening_prefix, address.text());
  if (!settings.quiet) {
    std::print("{}Its fingerprint, which guests see too, is {}.\n",
               terminal_invitation(door.own(), settings),
               sign_in::short_fingerprint(tls.fingerprint()));
    invite_browsers();
  }
  std::fflush(stdout);
  log::info(std::format("Parlor {} keeps its data in {}", platform::version(), settings.data_dir));

  loop.run([&] {
    lobby.flush();
    if (on_terminal && !settings.quiet && invited_with != settings.password) invite_browsers();
    if (starter_is_done && !lobby.people().has_owner()) stop();
  });
  log::info("Stopped");
  return 0;
}

}  // namespace parlor::server
