#include "server/net/lan_door.hpp"

#include <format>

#include "protocol/invitation.hpp"
#include "server/invitation.hpp"
#include "server/log.hpp"
#include "server/people/web_entry.hpp"

namespace parlor::server {
namespace {

// The settings say where to host, which a server on demand does only when asked.
Settings where_to_listen(Settings settings) {
  if (!settings.on_demand) return settings;
  settings.listen = "127.0.0.1";
  settings.port = 0;
  return settings;
}

}  // namespace

LanDoor::LanDoor(EventLoop& loop, Settings& settings)
    : loop_(loop),
      settings_(settings),
      at_start_(settings),
      configured_password_(settings.password),
      own_(loop, where_to_listen(settings)) {}

void LanDoor::start(Lobby& lobby, Store& store, const platform::TlsContext& tls, std::string id) {
  store_ = &store;
  // A password that was changed while the server ran holds until the settings give another.
  if (const auto changed = store.secret("password"); changed && !settings_.on_demand) {
    if (store.secret("configured password") == configured_password_) {
      settings_.password = at_start_.password = *changed;
      log::info("The password is the one that the host changed it to, not that of the settings.");
    } else {
      store.set_secret("password", std::nullopt);
    }
  }
  lobby_ = &lobby;
  id_ = std::move(id);
  listener_.emplace(loop_, settings_, lobby, tls).listen_to(own_);
  start_beacon(own_);
}

reply::Hosting LanDoor::open(const request::Host& request) {
  const bool already = is_open();
  if (!already) start_hosting(request);
  // Somebody who asked for a password must not be left to think that it keeps strangers out.
  if (!request.password.empty() && request.password != settings_.password) {
    throw Refusal(code::bad_password,
                  std::format("This machine is hosting \"{}\" already, with {} password. Stop that "
                              "first, or leave the password empty to go to its lobby.",
                              settings_.name, settings_.password.empty() ? "no" : "another"));
  }
  return {(hosting_ ? *hosting_ : own_).address().port, settings_.name, !settings_.password.empty(),
          already};
}

void LanDoor::start_hosting(const request::Host& request) {
  try {
    Settings wanted = settings_from_file();
    if (!request.name.empty()) wanted.name = request.name;
    if (request.port != 0) wanted.port = request.port;
    wanted.any_port = true;
    complete(wanted);
    hosting_ = std::make_unique<Acceptor>(loop_, wanted);
    settings_.name = wanted.name;
    if (!wanted.password.empty()) settings_.password = wanted.password;
    if (!request.password.empty()) settings_.password = request.password;
  } catch (const std::runtime_error& error) {
    throw Refusal(code::bad_options, error.what());
  }
  listener_->listen_to(*hosting_);
  start_beacon(*hosting_);
  log::info("Hosting on " + hosting_->address().text());
}

void LanDoor::close() {
  if (!hosting_) return;
  hosting_.reset();
  beacon_.reset();
  settings_ = at_start_;
  log::info("No longer hosting");
}

std::string LanDoor::web_address() const {
  const auto addresses = addresses_for_friends(hosting_ ? *hosting_ : own_);
  return addresses.empty() ? "" : parlor::web_address(web_reach(settings_), addresses.front());
}

void LanDoor::change_password(const std::string& password) {
  settings_.password = password;
  if (hosting_ || settings_.on_demand) return;  // Whoever hosts brings their own next time.
  at_start_.password = password;
  store_->set_secret("password", password);
  store_->set_secret("configured password", configured_password_);
}

void LanDoor::start_beacon(const Acceptor& acceptor) {
  const auto ip = acceptor.ip();
  if (ip.is_loopback() || (ip.is_v6() && !ip.is_unspecified())) return;
  const auto describe = [this, port = acceptor.address().port] {
    return discovery::Server{.id = id_,
                             .name = settings_.name,
                             .port = port,
                             .players = lobby_->people().named(),
                             .open_tables = lobby_->tables().with_free_seats(),
                             .password = !settings_.password.empty()};
  };
  try {
    beacon_ = std::make_unique<Beacon>(loop_, ip.is_v4() ? ip.to_v4() : asio::ip::address_v4::any(),
                                       describe);
  } catch (const boost::system::system_error& error) {
    log::warn(std::format("Join will not list this server, as UDP port {} cannot be used: {}.",
                          discovery::port, error.code().message()));
  }
}

}  // namespace parlor::server
