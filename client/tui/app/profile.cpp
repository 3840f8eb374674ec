#include "client/tui/app/profile.hpp"

#include "platform/system.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"

namespace parlor::json {

template <>
struct Fields<tui::Identity> {
  static void fields(auto& f, auto& person) {
    f("name", person.name);
    f("token", person.token);
  }
};

template <>
struct Fields<tui::Answer> {
  static void fields(auto& f, auto& answer) {
    f("label", answer.label);
    f.optional("choice", answer.choice);
    f.optional("text", answer.text);
  }
};

}  // namespace parlor::json

namespace parlor::tui {
namespace {

constexpr int seat_slots = 32;
constexpr std::size_t longest_record = 16384;

struct SeatsFile {
  RememberedSeats seats;
  // Set for a local game. Whichever folder it names, the seats are at the user's one server.
  std::string data_dir;
  bool password_unknown = false;

  static void fields(auto& f, auto& file) {
    auto& access = file.seats.access;
    f("host", access.address.host);
    f("port", access.address.port, json::within({1, 65535}));
    f("password", access.password);
    f("data_dir", file.data_dir);
    f("open_to_lan", access.open_to_lan);
    f("lan_name", access.lan_name);
    f.optional("password_unknown", file.password_unknown);
    f("game", file.seats.game);
    f.optional("match", file.seats.match);
    f.optional("tournament", file.seats.is_tournament);
    f("people", file.seats.people, json::sized({1, max_seats + 1}));
  }
};

constexpr const char* hosting_file = "hosting.json";

struct HostingFile {
  std::string name;
  std::string password;

  static void fields(auto& f, auto& file) {
    f("name", file.name);
    f("password", file.password);
  }
};

struct AnswersFile {
  std::vector<Answer> answers;

  static void fields(auto& f, auto& file) { f("answers", file.answers); }
};

platform::Path answers_file(const std::string& form) { return "forms/" + form + ".json"; }

platform::Path rules_seen_file(std::string_view game) { return std::format("rules-seen/{}", game); }

std::string seats_file_text(const RememberedSeats& seats) {
  return json::to_text(SeatsFile{seats, seats.access.local ? platform::data_home() : "",
                                 seats.access.password_source == PasswordSource::unknown});
}

std::optional<std::string> read_record(const platform::Path& path) {
  const auto text = platform::read_file(path, longest_record);
  if (!text) return std::nullopt;
  return std::string(platform::without_byte_order_mark(*text));
}

RememberedSeats read_seats_file(const platform::Path& path) {
  auto file = json::from_text<SeatsFile>(read_record(path).value_or(""));
  file.seats.access.local = !file.data_dir.empty();
  if (file.password_unknown) file.seats.access.password_source = PasswordSource::unknown;
  return file.seats;
}

// Says whether `action` went through.
bool attempt(const auto& action) {
  try {
    action();
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

Profile::Profile(std::optional<platform::Path> folder)
    : folder_(std::move(folder)), name_("Player") {
  if (!folder_) return;
  known_servers_ = client::KnownServers(*folder_ / "known-servers");
  attempt([&] { name_ = checked_name(platform::user_name()); });
  attempt([&] {
    const std::string text = recall("name").value_or("");
    name_ = checked_name(text.substr(0, text.find_first_of("\r\n")));
  });
}

std::optional<std::string> Profile::recall(const platform::Path& file) const {
  if (unwritten_.contains(file)) return unwritten_.at(file);
  return folder_ ? read_record(*folder_ / file) : std::nullopt;
}

void Profile::keep(const platform::Path& file, const std::string& text) {
  unwritten_[file] = text;
  if (!folder_) return;
  attempt([&] {
    std::filesystem::create_directories((*folder_ / file).parent_path());
    platform::replace_file(*folder_ / file, text, platform::Access::owner);
    unwritten_.erase(file);
  });
}

void Profile::rename(std::string_view name) {
  const std::string before = std::exchange(name_, checked_name(name));
  if (name_ != before) keep("name", name_ + '\n');
}

const sign_in::DeviceKey& Profile::device_key() {
  if (!device_key_ && folder_) {
    const platform::Path file = *folder_ / "device.key";
    try {
      device_key_ = client::load_or_make_key(file);
    } catch (const std::system_error&) {
      if (std::error_code ignored; std::filesystem::exists(file, ignored)) throw;
    }
  }
  if (!device_key_) device_key_ = sign_in::DeviceKey::generate();
  return *device_key_;
}

ServerAccess Profile::last_hosting() const {
  try {
    const auto text = recall(hosting_file);
    const HostingFile last = text ? json::from_text<HostingFile>(*text) : HostingFile();
    return {.password = last.password, .local = true, .open_to_lan = true, .lan_name = last.name};
  } catch (const std::runtime_error&) {
    throw std::runtime_error("The password that you last hosted with cannot be read from " +
                             std::string(hosting_file) + ". Set it again under Host.");
  }
}

void Profile::remember_hosting(const ServerAccess& access) {
  keep(hosting_file, json::to_text(HostingFile{access.lan_name, access.password}));
}

ServerAccess Profile::with_latest_password(ServerAccess access) const {
  if (!access.open_to_lan) return access;
  const ServerAccess last = last_hosting();
  if (!last.password.empty()) access.password = last.password;
  return access;
}

std::vector<Answer> Profile::last_answers(const std::string& form) const {
  AnswersFile last;
  attempt([&] { last = json::from_text<AnswersFile>(recall(answers_file(form)).value_or("")); });
  return last.answers;
}

void Profile::remember_answers(const std::string& form, std::vector<Answer> answers) {
  keep(answers_file(form), json::to_text(AnswersFile{std::move(answers)}));
}

bool Profile::has_seen_rules(std::string_view game) const {
  bool seen = false;
  attempt([&] { seen = recall(rules_seen_file(game)).has_value(); });
  return seen;
}

void Profile::note_rules_seen(std::string_view game) { keep(rules_seen_file(game), ""); }

bool Profile::lock_slot(Slot wanted) {
  const platform::Path seats = *folder_ / "seats";
  if (wanted == Slot::empty) std::filesystem::create_directories(seats);
  for (int slot = 1; slot <= seat_slots; ++slot) {
    slot_path_ = seats / (std::to_string(slot) + ".json");
    const auto fits = [&] { return std::filesystem::exists(slot_path_) == (wanted == Slot::used); };
    if (!fits()) continue;
    lock_ = platform::lock_file(seats / (std::to_string(slot) + ".lock"));
    if (lock_ && fits()) return true;
    lock_ = {};
  }
  return false;
}

void Profile::hold(const std::optional<RememberedSeats>& remembered) {
  if (!folder_ || remembered == held_) return;
  held_ = remembered;
  attempt([&] {
    if (!lock_ && !(remembered && lock_slot(Slot::empty))) return;
    if (remembered) {
      platform::replace_file(slot_path_, seats_file_text(*remembered), platform::Access::owner);
    } else {
      std::filesystem::remove(slot_path_);
    }
  });
}

void Profile::set_aside() {
  held_.reset();
  lock_ = {};
}

std::optional<RememberedSeats> Profile::claim() {
  if (!folder_) return std::nullopt;
  const bool readable = attempt([&] {
    if (!lock_slot(Slot::used)) return;
    held_ = read_seats_file(slot_path_);
  });
  std::error_code ignored;
  if (lock_ && !readable) std::filesystem::remove(slot_path_, ignored);
  return held_;
}

}  // namespace parlor::tui
