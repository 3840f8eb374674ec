#include "platform/processes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <format>
#include <map>
#include <ranges>

#include <fcntl.h>
#include <netinet/in.h>

#include "platform/descriptor.hpp"
#include "platform/system.hpp"

namespace parlor::platform {
namespace {

std::int64_t leading_number(std::string_view text) {
  std::int64_t number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string proc_line(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1024> text{};
  const auto size = ::read(file.get(), text.data(), text.size());
  return {text.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

std::int64_t numeric_field(std::string_view line, int index) {
  auto rest = line | std::views::split(' ') | std::views::drop(index);
  return rest.empty() ? -1 : leading_number(std::string_view(rest.front()));
}

std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const auto number = leading_number(entry->path().filename().native());
    if (number >= 0) numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

// The port comes at the same place for IPv4 and IPv6.
int port_by(decltype(&::getsockname) ask, int socket) {
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  if (ask(socket, reinterpret_cast<sockaddr*>(&address), &size) != 0) return -1;
  return address.sin6_family == AF_INET || address.sin6_family == AF_INET6 ? address.sin6_port : -1;
}

}  // namespace

std::vector<Process> descendants_of(int ancestor, Search search) {
  const std::vector<int> pids = numbered_entries("/proc");
  const auto newest = numeric_field(proc_line("/proc/loadavg"), 4);
  const bool skips = search == Search::quick && newest >= ancestor;
  std::multimap<int, Process> by_parent;
  for (const int pid : pids) {
    if (skips && (pid < ancestor || pid > newest)) continue;
    const std::string line = proc_line(std::format("/proc/{}/stat", pid));
    // The name, in brackets, may hold anything.
    const std::size_t name_end = line.rfind(')');
    if (name_end == std::string::npos) continue;
    const auto fields = std::string_view(line).substr(name_end);
    const auto parent = static_cast<int>(numeric_field(fields, 2));
    by_parent.emplace(parent,
                      Process{pid, parent, numeric_field(fields, 22) * ::sysconf(_SC_PAGESIZE)});
  }

  std::vector<Process> found;
  const auto add_children = [&](int parent) {
    while (auto child = by_parent.extract(parent)) found.push_back(child.mapped());
  };
  add_children(ancestor);
  for (std::size_t done = 0; done < found.size();) add_children(found[done++].pid);
  return found;
}

bool holds_other_end(int pid, int socket) {
  const int ours = port_by(::getsockname, socket);
  const int theirs = port_by(::getpeername, socket);
  if (theirs < 0) return false;
  const auto numbers = numbered_entries(std::format("/proc/{}/fd", pid));
  return std::ranges::any_of(numbers | std::views::reverse, [&](int number) {
    const Descriptor copy(copy_descriptor_of(pid, number));
    return port_by(::getsockname, copy.get()) == theirs &&
           port_by(::getpeername, copy.get()) == ours;
  });
}

}  // namespace parlor::platform
