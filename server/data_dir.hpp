// The data directory, which belongs to one server at a time.
#pragma once

#include "protocol/contact.hpp"
#include "server/store/database.hpp"

namespace parlor::server {

class DataDir {
 public:
  // Makes it if there is none. Throws platform::InUse if another server has it.
  explicit DataDir(platform::Path path);
  DataDir(const DataDir&) = delete;
  DataDir& operator=(const DataDir&) = delete;
  ~DataDir();

  const platform::Path& path() const { return path_; }
  // Tells the owner's programs how to reach us, for as long as this lives.
  void publish(const Contact& contact);
  // If the database is gone and its folder has been made again, moves back in, and says so.
  bool move_back(Database& database);

 private:
  bool is_ours() const;
  void lock();

  platform::Path path_;
  platform::Descriptor lock_;
  std::optional<platform::FileId> lock_id_;
  std::optional<Contact> contact_;
  std::string fault_;  // The last that was logged.
};

}  // namespace parlor::server
