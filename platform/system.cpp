#include "platform/system.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <memory>

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <nss.h>
#endif

namespace parlor::platform {
namespace {

void set_option(int socket, int level, int option, int value) {
  // It fails only on a socket that is already dead, which the next read reports.
  ::setsockopt(socket, level, option, &value, sizeof value);
}

std::string address_text(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return ::inet_ntop(family, address, text.data(), text.size());
}

// By the names that their makers give them, as a bridge may just as well be the way to the LAN.
bool is_virtual_network(std::string_view name) {
  constexpr std::array prefixes{"docker",  "br-",   "podman",  "cni",   "flannel",
                                "lxcbr",   "lxdbr", "incusbr", "virbr", "veth",
                                "vboxnet", "vmnet", "bridge1"};
  return std::ranges::any_of(prefixes,
                             [&](const char* prefix) { return name.starts_with(prefix); });
}

std::optional<Interface> describe_interface(const ifaddrs& entry) {
  if ((entry.ifa_flags & IFF_UP) == 0) return std::nullopt;
  Interface found{entry.ifa_name, {}, {}, (entry.ifa_flags & IFF_LOOPBACK) != 0};
  found.has_carrier = (entry.ifa_flags & IFF_RUNNING) != 0;
  found.is_virtual = (entry.ifa_flags & IFF_POINTOPOINT) != 0 || is_virtual_network(found.name);
  if (entry.ifa_addr->sa_family == AF_INET6) {
    const auto& address = reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr)->sin6_addr;
    if (IN6_IS_ADDR_LINKLOCAL(&address)) return std::nullopt;
    found.address = address_text(AF_INET6, &address);
    return found;
  }
  const in_addr address = reinterpret_cast<const sockaddr_in*>(entry.ifa_addr)->sin_addr;
  const in_addr mask = reinterpret_cast<const sockaddr_in*>(entry.ifa_netmask)->sin_addr;
  found.address = address_text(AF_INET, &address);
  // From the mask, because an address added by hand often has no broadcast address set.
  const in_addr broadcast{address.s_addr | ~mask.s_addr};
  if (broadcast.s_addr != address.s_addr) found.broadcast = address_text(AF_INET, &broadcast);
  return found;
}

}  // namespace

void prepare_process() {
  // A closed pipe or a file size limit should be an error that we can report.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#if defined(PARLOR_STATIC) && defined(__GLIBC__)
  // Any other service would load a library built for this machine's glibc, not for ours.
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("passwd", "files");
#endif
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::string user_name() {
  if (auto name = environment("USER")) return *name;
  const passwd* user = ::getpwuid(::getuid());
  return user == nullptr ? "Player" : user->pw_name;
}

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::filesystem::path sibling_program(const std::string& name) {
#ifdef __APPLE__
  std::array<char, 4096> self{};
  auto size = static_cast<std::uint32_t>(self.size());
  _NSGetExecutablePath(self.data(), &size);
  return std::filesystem::canonical(self.data()).replace_filename(name);
#else
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
#endif
}

int inherit_only_standard_streams([[maybe_unused]] posix_spawn_file_actions_t& actions) {
#ifdef __APPLE__
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
  ::posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  return 0;
#endif
}

void become_keeper() {
#ifdef __APPLE__
  for (int number = ::getdtablesize(); number > STDERR_FILENO; --number) ::close(number);
#else
  ::closefrom(STDERR_FILENO + 1);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_NAME, "arena-keeper");
#endif
}

int copy_descriptor_of([[maybe_unused]] int pid, [[maybe_unused]] int descriptor) {
#ifdef __APPLE__
  return -1;
#else
  const auto process = static_cast<int>(::syscall(SYS_pidfd_open, pid, 0));
  if (process < 0) return -1;
  const auto copy = static_cast<int>(::syscall(SYS_pidfd_getfd, process, descriptor, 0));
  ::close(process);
  return copy;
#endif
}

bool peer_has_closed([[maybe_unused]] int socket) {
#ifdef __APPLE__
  return false;
#else
  pollfd closed{socket, POLLRDHUP, 0};
  return ::poll(&closed, 1, 0) > 0;
#endif
}

// A link may fall silent just after a probe, and its first lost write come just before the last
// one, so twice the timeout must stay under 30 seconds.
void tune_socket(int socket) {
  constexpr int timeout_seconds = 14;
  constexpr int idle_seconds = 5;
  set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
  set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 1);
  set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, timeout_seconds - idle_seconds);
#ifdef __APPLE__
  set_option(socket, IPPROTO_TCP, TCP_KEEPALIVE, idle_seconds);
  set_option(socket, IPPROTO_TCP, TCP_RXT_CONNDROPTIME, timeout_seconds);
#else
  set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, idle_seconds);
  set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, timeout_seconds * 1000);
#endif
}

void share_port(int socket) {
  set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
#ifdef __APPLE__
  set_option(socket, SOL_SOCKET, SO_REUSEPORT, 1);
#endif
}

std::int64_t resident_bytes() {
#ifdef __APPLE__
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;  // The peak, in bytes.
#else
  std::int64_t size = 0;
  std::int64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> size >> resident_pages;
  return resident_pages * ::sysconf(_SC_PAGESIZE);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

int raise_descriptor_limit() {
#ifdef __APPLE__
  constexpr rlim_t plenty = OPEN_MAX;  // More is refused, whatever the hard limit.
#else
  constexpr rlim_t plenty = 1U << 20U;
#endif
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::min(limit.rlim_max, plenty), limit.rlim_max};
  if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return static_cast<int>(std::min(limit.rlim_cur, plenty));
}

bool sync_to_disk(int descriptor) {
#ifdef __APPLE__
  // Its fsync stops at the drive's cache, but is all that some file systems have.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(descriptor) == 0;
}

std::optional<std::string> ip_address(const std::string& text) {
  for (const int family : {AF_INET, AF_INET6}) {
    in6_addr address{};
    if (::inet_pton(family, text.c_str(), &address) == 1) return address_text(family, &address);
  }
  return std::nullopt;
}

std::vector<Interface> interfaces() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owner(first, &::freeifaddrs);
  std::vector<Interface> all;
  for (const int family : {AF_INET, AF_INET6}) {
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
      if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != family) continue;
      if (auto found = describe_interface(*entry)) all.push_back(std::move(*found));
    }
  }
  std::ranges::stable_sort(
      all, {}, [](const Interface& one) { return std::pair(!one.has_carrier, one.is_virtual); });
  return all;
}

}  // namespace parlor::platform
