// Real programs in a scratch folder, kept away from the user's own files.
#pragma once

#include <functional>
#include <memory>

#include "platform/child.hpp"
#include "platform/files.hpp"
#include "protocol/address.hpp"

namespace parlor::test {

using namespace std::chrono_literals;
using platform::Path;

// How long a test waits for anything before it fails. Generous, for loaded machines.
inline constexpr std::chrono::seconds patience{30};

// Polls until `condition` holds, and says whether it came to.
bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit = patience);

Path program(const std::string& name);
// A file of the source tree.
Path source_file(const std::string& relative);
// Throws if there is no such file.
std::string contents(const Path& path);

// In one step, since a running server may add a file to a folder that is being emptied.
void remove_at_once(const Path& path);

// A home for the programs under test.
class Scratch : public platform::TempFolder {
 public:
  // Waits for a server that a client started here, as that stops a moment after the client.
  ~Scratch();

  Path operator/(const std::string& name) const { return path() / name; }
  // HOME and the XDG variables, pointing inside.
  std::vector<std::string> environment() const;
};

struct Outcome {
  int exit_code = -1;  // -1 if it had to be killed.
  std::string output;  // Standard output and error together.
};
// Runs a command to its end, with `home` as its home and working directory.
Outcome run(const Scratch& home, const std::vector<std::string>& command,
            const std::string& input = "");

// A parlor-server on loopback.
class Server {
 public:
  explicit Server(std::vector<std::string> flags = {},
                  const std::vector<std::string>& variables = {});

  const Address& address() const { return address_; }
  Path data_dir() const { return home_ / "data"; }
  platform::Child& process() { return *process_; }

  void kill() { process_.reset(); }
  // On the same port, with the same data.
  void start();

 private:
  Scratch home_;
  std::vector<std::string> flags_;
  std::vector<std::string> environment_ = home_.environment();
  Address address_{"127.0.0.1", 0};
  std::unique_ptr<platform::Child> process_;
};

}  // namespace parlor::test
