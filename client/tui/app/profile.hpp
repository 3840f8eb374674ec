// What the client remembers from one run to the next: a name, how it hosted, the answers on its
// forms, any seat that it was holding, its key and the servers that it has met.
#pragma once

#include <map>
#include <vector>

#include "client/net/device.hpp"
#include "games/catalog.hpp"
#include "platform/files.hpp"
#include "protocol/address.hpp"

namespace parlor::tui {

// Where a host's password comes from.
enum class PasswordSource : std::uint8_t {
  remembered,  // If the server is open already, it may keep its own.
  typed,       // Hosting with any other is an error.
  unknown,     // Somebody else opened the server with one, so we must never open it again.
};

// A server, and how we come to it.
struct ServerAccess {
  Address address{};  // If we are hosting, its port is the one that guests use.
  std::string password{};
  bool local = false;  // It is the server of the user's own data directory.
  bool open_to_lan = false;
  std::string lan_name{};
  PasswordSource password_source = PasswordSource::remembered;

  bool is_private() const { return local && !open_to_lan; }
  bool operator==(const ServerAccess&) const = default;
};

struct Identity {
  std::string name{};
  std::string token{};  // Empty where the device's key brings the seat back.

  bool operator==(const Identity&) const = default;
};

// All that it takes to get back to a table.
struct RememberedSeats {
  ServerAccess access{};
  std::string game{};  // Its title.
  std::vector<Identity> people{};
  std::string match{};         // Empty in what 1.0 wrote.
  bool is_tournament = false;  // The title and the code are then those of a tournament.

  bool operator==(const RememberedSeats&) const = default;
};

// What a field of a form held. It is all words, so that a later form can use what still fits.
struct Answer {
  std::string label{};
  std::string choice{};
  std::string text{};
};

// Remembering is a courtesy, so a folder that cannot be written is no error.
class Profile {
 public:
  // With no folder, nothing outlasts the object.
  explicit Profile(std::optional<platform::Path> folder = std::nullopt);

  const std::string& name() const { return name_; }
  // Throws a Refusal if it is not fit to be a name.
  void rename(std::string_view name);

  // Throws if its file is damaged or cannot be read.
  const sign_in::DeviceKey& device_key();
  client::KnownServers& known_servers() { return known_servers_; }

  // The game that was last chosen in this run.
  const AnyGame& game() const { return game_; }
  void choose_game(const AnyGame& game) { game_ = game; }

  // Our own server, open to the LAN with the name and password that it last had. Throws if those
  // are damaged, as going on without them would let anybody in.
  ServerAccess last_hosting() const;
  void remember_hosting(const ServerAccess& access);
  // The host may have set a password since, in any window, or 1.0 may have noted none for a seat.
  ServerAccess with_latest_password(ServerAccess access) const;

  // `form` is a name fit for a file. There are none if they are damaged.
  std::vector<Answer> last_answers(const std::string& form) const;
  void remember_answers(const std::string& form, std::vector<Answer> answers);

  // Until then, the first game of this kind waits for the user.
  bool has_seen_rules(std::string_view game) const;
  void note_rules_seen(std::string_view game);

  // Keeps this on disk in place of our last one, under a lock that only our exit releases.
  void hold(const std::optional<RememberedSeats>& remembered);
  // Leaves the seats that we hold for a later run.
  void set_aside();
  // Takes over seats that no running client holds.
  std::optional<RememberedSeats> claim();

 private:
  enum class Slot : std::uint8_t { empty, used };
  bool lock_slot(Slot wanted);
  std::optional<std::string> recall(const platform::Path& file) const;
  void keep(const platform::Path& file, const std::string& text);

  std::optional<platform::Path> folder_;
  std::map<platform::Path, std::string> unwritten_;  // Files that last only for this run.
  std::string name_;
  std::optional<sign_in::DeviceKey> device_key_;
  client::KnownServers known_servers_;
  AnyGame game_;
  std::optional<RememberedSeats> held_;
  platform::Path slot_path_;
  platform::Descriptor lock_;
};

}  // namespace parlor::tui
