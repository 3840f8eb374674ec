#include "protocol/contact.hpp"

#include "platform/files.hpp"
#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"

namespace parlor {
namespace {

constexpr const char* contact_file = "contact.json";

}  // namespace

void write_contact(const std::filesystem::path& data_dir, const Contact& contact) {
  platform::replace_file(data_dir / contact_file, json::to_text(contact), platform::Access::owner);
}

void remove_contact(const std::filesystem::path& data_dir) {
  std::error_code ignored;
  std::filesystem::remove(data_dir / contact_file, ignored);
}

std::optional<Contact> read_contact(const std::filesystem::path& data_dir) {
  const auto text = platform::read_file(data_dir / contact_file, 4096);
  if (!text) return std::nullopt;
  return json::from_text<Contact>(*text);
}

}  // namespace parlor
