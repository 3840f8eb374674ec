#include "tests/support/sandbox.hpp"

#include <thread>

namespace parlor::test {

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

Path program(const std::string& name) { return Path(PARLOR_BIN_DIR) / name; }

Path source_file(const std::string& relative) { return Path(PARLOR_SOURCE_DIR) / relative; }

std::string contents(const Path& path) {
  auto text = platform::read_file(path, std::size_t{1} << 30U);
  if (!text) throw std::runtime_error("There is no file " + path.string());
  return std::move(*text);
}

void remove_at_once(const Path& path) {
  const Path aside = path.string() + ".removed";
  std::filesystem::rename(path, aside);
  std::error_code ignored;  // The scratch folder takes whatever is left with it.
  std::filesystem::remove_all(aside, ignored);
}

Scratch::~Scratch() {
  const Path lock = *this / "share/parlor/server.lock";
  if (::access(lock.c_str(), W_OK) != 0) return;
  eventually([&] { return static_cast<bool>(platform::lock_file(lock)); });
}

std::vector<std::string> Scratch::environment() const {
  const std::string home = path();
  return {"HOME=" + home, "XDG_DATA_HOME=" + home + "/share", "XDG_STATE_HOME=" + home + "/state",
          "XDG_CONFIG_HOME=" + home + "/config", "PARLOR_PASSWORD="};
}

Outcome run(const Scratch& home, const std::vector<std::string>& command,
            const std::string& input) {
  platform::write_file(home / ".input", input);
  std::vector<std::string> words{"sh", "-c", R"(cd "$HOME" && exec "$@" <.input)", "sh"};
  words.insert(words.end(), command.begin(), command.end());
  platform::Child child({words, home.environment(), platform::Output::capture});
  Outcome outcome;
  while (const auto line = child.read_line(4 * patience)) outcome.output += *line + '\n';
  outcome.exit_code = child.wait(patience).value_or(-1);
  return outcome;
}

Server::Server(std::vector<std::string> flags, const std::vector<std::string>& variables)
    : flags_(std::move(flags)) {
  environment_.insert(environment_.end(), variables.begin(), variables.end());
  start();
}

void Server::start() {
  std::vector<std::string> command{program("parlor-server"),
                                   "--lifeline",
                                   "--data-dir",
                                   data_dir(),
                                   "--listen",
                                   address_.host,
                                   "--port",
                                   std::to_string(address_.port)};
  command.insert(command.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<platform::Child>(
      platform::Launch{command, environment_, platform::Output::capture});
  const std::string line = process_->read_line(patience).value_or("The server said nothing.");
  if (!line.starts_with(listening_prefix)) throw std::runtime_error(line);
  address_ = Address::parse(line.substr(listening_prefix.size()));
}

}  // namespace parlor::test
