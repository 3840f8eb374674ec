#include "tests/lan/lan.hpp"

#include <format>

#include "platform/system.hpp"

namespace parlor::test {

void shell(const std::string& command) {
  if (!platform::environment("PARLOR_ISOLATED")) {
    throw std::runtime_error("Run this through tests/lan/isolated.");
  }
  const Outcome outcome = run(Scratch(), {"sh", "-ec", command});
  if (outcome.exit_code != 0) throw std::runtime_error(command + "\n" + outcome.output);
}

Switch::Switch(int number) : number_(number) {
  shell(
      std::format("ip link add {0} type bridge; ip address add {1}/24 dev {0}; ip link set {0} up",
                  name(), address(254)));
}

Switch::~Switch() { shell("ip link delete " + name()); }

std::string Switch::address(int host) const { return std::format("10.77.{}.{}", number_, host); }

Machine::Machine(const Switch& network, int host)
    : holder_({{"unshare", "-n", "sh", "-c", "ip link set lo up && echo ready && exec cat"},
               {},
               platform::Output::capture}),
      address_(network.address(host)) {
  if (holder_.read_line(patience) != "ready") throw std::runtime_error("No namespace was made.");
  plug_into(network, host);
}

void Machine::plug_into(const Switch& network, int host) {
  const int number = interfaces_++;
  shell(
      std::format("ip link add port{0}.{1} type veth peer name eth{1} netns {0}; "
                  "ip link set port{0}.{1} master {2} up",
                  holder_.pid(), number, network.name()));
  shell_inside(std::format("ip address add {0}/24 dev eth{1}; ip link set eth{1} up",
                           network.address(host), number));
}

std::vector<std::string> Machine::inside(std::vector<std::string> command) const {
  command.insert(command.begin(), {"nsenter", "-n", "-t", std::to_string(holder_.pid())});
  return command;
}

void Machine::shell_inside(const std::string& command) const {
  shell(std::format("nsenter -n -t {} sh -ec '{}'", holder_.pid(), command));
}

std::unique_ptr<platform::Child> Machine::start(std::vector<std::string> command) const {
  return std::make_unique<platform::Child>(
      platform::Launch{inside(std::move(command)), home_.environment(), platform::Output::capture});
}

std::unique_ptr<platform::Child> Machine::start_server(std::vector<std::string> flags) const {
  flags.insert(flags.begin(), {program("parlor-server"), "--lifeline"});
  auto server = start(std::move(flags));
  const std::string line = server->read_line(patience).value_or("The server said nothing.");
  if (!line.starts_with(listening_prefix)) throw std::runtime_error(line);
  return server;
}

void Machine::lose_packets(int percent) const {
  shell_inside("nft flush ruleset");
  if (percent == 0) return;
  const std::string rule = percent == 100 ? "" : std::format("numgen random mod 100 < {}", percent);
  // Not on the way out: a packet dropped there is reported to its sender.
  shell_inside(std::format(
      R"(nft "add table inet loss; add chain inet loss in {{ type filter hook input priority 0; }}; )"
      R"(add rule inet loss in iifname eth0 {} drop")",
      rule));
}

}  // namespace parlor::test
