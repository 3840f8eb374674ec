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

}  // namespace parlor::json

namespace parlor::tui {
namespace {

constexpr int seat_slots = 32;
constexpr std::size_t longest_record = 16384;

struct SeatsFile {
  RememberedSeats seats;
  // Set for a local game. Whichever folder it names, the seats are at the user's one server.
  std::string data_dir;

  static void fields(auto& f, auto& file) {
    auto& access = file.seats.access;
    f("host", access.address.host);
    f("port", access.address.port, json::within({1, 65535}));
    f("password", access.password);
    f("data_dir", file.data_dir);
    f("open_to_lan", access.open_to_lan);
    f("lan_name", access.lan_name);
    f("game", file.seats.game);
    f("people", file.seats.people, json::sized({1, max_seats + 1}));
  }
};

std::string seats_file_text(const RememberedSeats& seats) {
  return json::to_text(SeatsFile{seats, seats.access.local ? platform::data_home() : ""});
}

RememberedSeats read_seats_file(const platform::Path& path) {
  auto file = json::from_text<SeatsFile>(platform::read_file(path, longest_record).value_or(""));
  file.seats.access.local = !file.data_dir.empty();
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
  attempt([&] { name_ = checked_name(platform::user_name()); });
  attempt([&] {
    const std::string file = platform::read_file(*folder_ / "name", longest_record).value_or("");
    const std::string_view text = platform::without_byte_order_mark(file);
    name_ = checked_name(text.substr(0, text.find_first_of("\r\n")));
  });
}

void Profile::rename(std::string_view name) {
  const std::string before = std::exchange(name_, checked_name(name));
  if (!folder_ || name_ == before) return;
  attempt([&] {
    std::filesystem::create_directories(*folder_);
    platform::replace_file(*folder_ / "name", name_ + '\n');
  });
}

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
