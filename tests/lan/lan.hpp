// Machines on a switch, made of network namespaces. There is no default route.
#pragma once

#include "tests/support/sandbox.hpp"

namespace parlor::test {

// Runs a shell command, and throws if it fails or if this is not inside tests/lan/isolated.
void shell(const std::string& command);

// The test's own namespace holds the bridge, and has the address 10.77.NUMBER.254 on it.
class Switch {
 public:
  explicit Switch(int number = 0);
  Switch(const Switch&) = delete;
  Switch& operator=(const Switch&) = delete;
  ~Switch();

  std::string name() const { return "switch" + std::to_string(number_); }
  std::string address(int host) const;

 private:
  int number_;
};

class Machine {
 public:
  Machine(const Switch& network, int host);
  // A further interface.
  void plug_into(const Switch& network, int host);

  const std::string& address() const { return address_; }
  const Scratch& home() const { return home_; }
  // The words that run `command` on this machine.
  std::vector<std::string> inside(std::vector<std::string> command) const;
  void shell_inside(const std::string& command) const;
  std::unique_ptr<platform::Child> start(std::vector<std::string> command) const;
  // Returns once it accepts.
  std::unique_ptr<platform::Child> start_server(std::vector<std::string> flags = {}) const;

  // Packets that come to this machine vanish, and nobody is told.
  void lose_packets(int percent) const;

 private:
  Scratch home_;
  platform::Child holder_;
  std::string address_;
  int interfaces_ = 0;
};

}  // namespace parlor::test
