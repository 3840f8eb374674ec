#include "client/net/device.hpp"

#include <thread>

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"

template <>
struct parlor::json::Fields<parlor::client::ServerIdentity> {
  static void fields(auto& f, auto& server) {
    f("fingerprint", server.fingerprint);
    f("name", server.name);
    f("host", server.address.host);
    f("port", server.address.port);
  }
};

namespace parlor::client {
namespace {

// Makes the file's folder too.
platform::Descriptor lock_for_writing(const platform::Path& file) {
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  for (int tries = 0; tries < 500; ++tries) {
    if (auto lock = platform::lock_file(file.string() + ".lock")) return lock;
    std::this_thread::sleep_for(Millis(10));
  }
  throw std::runtime_error("Another program has " + file.string() + " locked.");
}

std::optional<sign_in::DeviceKey> read_key(const platform::Path& path) {
  const auto text = platform::read_file(path, 4096);
  if (!text) return std::nullopt;
  const std::string_view secret = *text;
  const auto key =
      sign_in::DeviceKey::from_secret(secret.substr(0, secret.find_last_not_of("\r\n") + 1));
  if (key) return key;
  throw std::runtime_error("The key in " + path.string() +
                           " is damaged. Put back a copy, or move the file away to get a new key, "
                           "which each host must then approve.");
}

bool same_address(const ServerIdentity& one, const ServerIdentity& other) {
  return ascii_lower(one.address.text()) == ascii_lower(other.address.text());
}

}  // namespace

sign_in::DeviceKey load_or_make_key(const platform::Path& path) {
  if (const auto key = read_key(path)) return *key;
  const auto lock = lock_for_writing(path);
  if (const auto key = read_key(path)) return *key;
  const auto key = sign_in::DeviceKey::generate();
  platform::replace_file(platform::follow_links(path), key.secret() + '\n',
                         platform::Access::owner);
  return key;
}

// Oldest first. The file has a line for each address of each server.
std::vector<ServerIdentity> KnownServers::read() const {
  std::vector<ServerIdentity> known;
  const std::string text = file_ ? platform::read_file(*file_, 16 << 20).value_or("") : "";
  std::string_view rest = platform::without_byte_order_mark(text);
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.find_first_not_of(" \r") == std::string_view::npos) continue;
    try {
      known.push_back(json::from_text<ServerIdentity>(line));
    } catch (const Refusal&) {
      throw std::runtime_error("Line " + std::to_string(number) + " of " + file_->string() +
                               " is damaged, so no server's key can be checked. Mend or delete "
                               "that line.");
    }
  }
  known.insert(known.end(), unwritten_.begin(), unwritten_.end());
  return known;
}

std::optional<ServerIdentity> KnownServers::meet(const ServerIdentity& server) {
  const auto known = read();
  if (std::ranges::count(known, server.fingerprint, &ServerIdentity::fingerprint) == 0) {
    const auto latest = std::find_if(known.rbegin(), known.rend(), [&](const ServerIdentity& one) {
      return same_address(one, server) || name_key(one.name) == name_key(server.name);
    });
    if (latest != known.rend()) return *latest;
  }
  trust(server);
  return std::nullopt;
}

void KnownServers::trust(const ServerIdentity& server) {
  const auto is_same = [&](const ServerIdentity& one) {
    return one.fingerprint == server.fingerprint && same_address(one, server);
  };
  if (std::ranges::any_of(read(), [&](const ServerIdentity& one) {
        return is_same(one) && one.name == server.name;
      }))
    return;
  unwritten_.push_back(server);
  if (!file_) return;
  try {
    const auto lock = lock_for_writing(*file_);
    auto known = read();
    std::erase_if(known, is_same);
    known.push_back(server);
    std::string text;
    for (const ServerIdentity& one : known) text += json::to_text(one) + '\n';
    platform::replace_file(*file_, text, platform::Access::owner);
    unwritten_.clear();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it stays in unwritten_.
  }
}

}  // namespace parlor::client
