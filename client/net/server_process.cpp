#include "client/net/server_process.hpp"

#include "platform/command_line.hpp"
#include "platform/system.hpp"
#include "protocol/text.hpp"

namespace parlor::client {
namespace {

platform::Launch server_launch(const platform::Path& data_dir,
                               const std::vector<std::string>& flags) {
  // The user's PARLOR_PASSWORD is for the servers of others.
  platform::Launch launch{
      {platform::sibling_program("parlor-server"), "--quiet", "--data-dir", data_dir},
      {"PARLOR_PASSWORD="},
      platform::Output::capture};
  launch.command.insert(launch.command.end(), flags.begin(), flags.end());
  return launch;
}

}  // namespace

ServerProcess::ServerProcess(const platform::Path& data_dir, const std::vector<std::string>& flags)
    : child_(server_launch(data_dir, flags)) {
  const std::string line =
      child_.read_line(std::chrono::seconds(30)).value_or("The server stopped as it started.");
  if (line.starts_with(listening_prefix)) {
    address_ = Address::parse(line.substr(listening_prefix.size())).from_this_machine();
    return;
  }
  if (child_.wait(std::chrono::seconds(1)) == platform::exit_code::in_use)
    throw InUse(printable(line));
  throw std::runtime_error(printable(line));
}

}  // namespace parlor::client
