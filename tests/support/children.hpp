#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

namespace parlor::test {

// Zombies count.
inline std::vector<int> children_of(int process) {
  std::vector<int> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ifstream stat(entry.path() / "stat");
    int pid = 0;
    int parent = 0;
    std::string name;
    std::string state;
    if (stat >> pid >> name >> state >> parent && parent == process) children.push_back(pid);
  }
  return children;
}

}  // namespace parlor::test
