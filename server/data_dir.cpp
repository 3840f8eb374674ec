#include "server/data_dir.hpp"

#include "platform/command_line.hpp"
#include "server/log.hpp"

namespace parlor::server {

DataDir::DataDir(platform::Path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error)
    platform::throw_errno("Cannot make the data directory " + path_.string(), error.value());
  lock();
}

DataDir::~DataDir() {
  if (contact_ && is_ours()) remove_contact(path_);
}

bool DataDir::is_ours() const {
  return platform::file_id((path_ / "server.lock").c_str()) == lock_id_;
}

void DataDir::lock() {
  auto lock = platform::lock_file(path_ / "server.lock");
  if (!lock) {
    throw platform::InUse("Another server is using " + path_.string() +
                          ", so stop it, close parlor's own games, or choose another --data-dir.");
  }
  lock_ = std::move(lock);
  lock_id_ = platform::file_id((path_ / "server.lock").c_str());
}

void DataDir::publish(const Contact& contact) {
  write_contact(path_, contact);
  contact_ = contact;
}

bool DataDir::move_back(Database& database) {
  try {
    if (database.is_in_place() || !std::filesystem::is_directory(path_)) return false;
    if (!is_ours()) lock();
    database.write_back();
    write_contact(path_, *contact_);
    log::warn("The database was deleted, and has been written back.");
    return true;
  } catch (const std::exception& error) {
    if (std::exchange(fault_, error.what()) != error.what()) {
      log::error("Cannot write the database back: " + fault_);
    }
    return false;
  }
}

}  // namespace parlor::server
