#include "client/bot/script/scratch_server.hpp"

#include <cstdlib>

namespace parlor::script {

ScratchServer::Folder::Folder() {
  const platform::Path parent = std::filesystem::temp_directory_path();
  std::string name = parent / "parlor-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    platform::throw_errno("Cannot make a folder in " + parent.string());
  }
  path = name;
}

ScratchServer::Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace parlor::script
