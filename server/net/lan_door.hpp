// The server's way in from the LAN: open from the start, or for as long as its owner hosts.
#pragma once

#include "server/net/beacon.hpp"
#include "server/net/listener.hpp"

namespace parlor::server {

class LanDoor final : public Lan {
 public:
  // Binds, or throws with a sentence for the host. Hosting changes the settings' name and password.
  LanDoor(EventLoop& loop, Settings& settings);

  // What it listens on for as long as it lives.
  const Acceptor& own() const { return own_; }
  // `id` tells this server from others in Join.
  void start(Lobby& lobby, Store& store, const platform::TlsContext& tls, std::string id);

  bool is_open() const override { return hosting_ || !own_.ip().is_loopback(); }
  reply::Hosting open(const request::Host& request) override;
  void close() override;
  std::string web_address() const override;
  void change_password(const std::string& password) override;

 private:
  void start_hosting(const request::Host& request);
  void start_beacon(const Acceptor& acceptor);

  EventLoop& loop_;
  Settings& settings_;
  Settings at_start_;
  const std::string configured_password_;
  Acceptor own_;
  std::unique_ptr<Acceptor> hosting_;
  std::unique_ptr<Beacon> beacon_;
  Lobby* lobby_ = nullptr;
  Store* store_ = nullptr;
  std::optional<Listener> listener_;
  std::string id_;
};

}  // namespace parlor::server
