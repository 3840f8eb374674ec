// What the lobby needs from the world outside it. Tests supply their own.
#pragma once

#include <span>

#include "platform/hex.hpp"
#include "protocol/server_messages.hpp"
#include "server/scheduler.hpp"
#include "server/settings.hpp"

namespace parlor::server {

class LeaderboardFolder;
class Store;

// Runs the bots that sit at tables by the host's request. Each comes in with its seat's token.
class Bots {
 public:
  virtual ~Bots() = default;
  // Throws a Refusal if it cannot.
  virtual void hire(const std::string& token, Level level) = 0;
  virtual void dismiss(const std::string& token) = 0;
};

// Whether other machines can reach the server.
class Lan {
 public:
  virtual ~Lan() = default;
  virtual bool is_open() const = 0;
  // Throws a Refusal if it cannot.
  virtual reply::Hosting open(const request::Host& request) = 0;
  // Takes back what open() did, if anything.
  virtual void close() = 0;
  // What a guest types in a browser, or empty if none can come.
  virtual std::string web_address() const = 0;
  virtual void change_password(const std::string& password) = 0;
};

// Slow work. It runs off the main thread, in order, and returns what to do back on it.
using Job = std::function<std::function<void()>()>;

struct Services {
  const Settings& settings;
  Scheduler& scheduler;
  Store& store;
  LeaderboardFolder& leaderboard_folder;  // For the background thread alone.
  Bots& bots;
  Lan& lan;
  std::function<void(Job)> background;
  std::function<void(std::span<unsigned char>)> fill_random;
  std::function<std::int64_t()> unix_time;  // For dates only. No timer follows the wall clock.
  // Called before a commit that failed is tried again. True if it wrote a lost database back.
  std::function<bool()> mend_storage;
  std::string fingerprint{};  // Of the server's key.
  std::string page_version{};

  std::string new_token() const;
};

void fill_from_system(std::span<unsigned char> bytes);
using platform::to_hex;

}  // namespace parlor::server
