#include "client/net/local_server.hpp"

#include "platform/command_line.hpp"
#include "platform/system.hpp"
#include "protocol/text.hpp"

namespace parlor::client {
namespace {

constexpr int max_data_dirs = 64;
constexpr std::chrono::seconds server_patience{30};

platform::Path nth_data_dir(int index) {
  const auto home = platform::data_home();
  return index == 0 ? home : home / "extra" / std::to_string(index + 1);
}

platform::Launch server_launch(const LocalServer::Options& options, const platform::Path& dir) {
  platform::Launch launch{
      {platform::sibling_program("parlor-server"), "--lifeline", "--quiet", "--data-dir", dir},
      {"PARLOR_PASSWORD=" + options.password},
      platform::Output::capture};
  const auto add = [&](std::initializer_list<std::string> words) {
    launch.command.insert(launch.command.end(), words);
  };
  if (dir.parent_path() == nth_data_dir(1).parent_path()) {
    add({"--leaderboard-dir", nth_data_dir(0) / "leaderboards"});
  }
  if (!options.name.empty()) add({"--name=" + options.name});
  if (options.open_to_lan) {
    add({"--any-port"});
    if (options.port != 0) add({"--port", std::to_string(options.port)});
  } else {
    // The settings file is about hosting, and must not lock the player out of a local game.
    add({"--listen", "127.0.0.1", "--port", "0", "--config", "/dev/null"});
  }
  return launch;
}

}  // namespace

LocalServer::LocalServer(const Options& options) {
  for (int index = 0; index < (options.data_dir ? 1 : max_data_dirs); ++index) {
    data_dir_ = options.data_dir.value_or(nth_data_dir(index));
    if (start(options)) return;
  }
  throw InUse("Another server is using " + data_dir_.string() + ".");
}

LocalServer::~LocalServer() {
  child_->close_input();
  child_->wait(server_patience);
}

// False if another server has the data directory.
bool LocalServer::start(const Options& options) {
  child_ = std::make_unique<platform::Child>(server_launch(options, data_dir_));
  const std::string line =
      child_->read_line(server_patience).value_or("The server stopped as it started.");
  if (line.starts_with(listening_prefix)) {
    address_ = Address::parse(line.substr(listening_prefix.size())).from_this_machine();
    return true;
  }
  if (child_->wait(std::chrono::seconds(1)) == platform::exit_code::in_use) return false;
  throw std::runtime_error(printable(line));
}

std::vector<platform::Path> LocalServer::data_dirs() {
  std::vector<platform::Path> found;
  for (int index = 0; index < max_data_dirs; ++index) {
    std::error_code unreadable;
    if (!std::filesystem::is_directory(nth_data_dir(index), unreadable)) break;
    found.push_back(nth_data_dir(index));
  }
  return found;
}

}  // namespace parlor::client
