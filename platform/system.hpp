// What differs between operating systems. Nothing outside system.cpp asks which one this is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <spawn.h>

namespace parlor::platform {

// Called once, as a program starts.
void prepare_process();

// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);
std::string user_name();
std::string host_name();

// Another of our programs, from the folder that holds this one.
std::filesystem::path sibling_program(const std::string& name);

// Keeps a child from inheriting any descriptor past the standard three. Returns spawn flags to set.
int inherit_only_standard_streams(posix_spawn_file_actions_t& actions);

// After a fork: closes all but the standard three descriptors, adopts orphaned descendants, and
// takes a name of its own, so that killing our program by name leaves it to clean up.
void become_keeper();
// Our own copy of a descendant's descriptor, or -1 if the system will not give one.
int copy_descriptor_of(int pid, int descriptor);
// Even if what it sent before is still unread. False where the system cannot tell.
bool peer_has_closed(int socket);

// Sends small writes at once, and makes a dead link fail within 30 seconds.
void tune_socket(int socket);

// Lets several programs bind one UDP port, each getting every broadcast to it.
void share_port(int socket);

std::int64_t resident_bytes();
// Hands freed memory back to the system, where the allocator would otherwise keep it.
void release_free_memory();
// Raises the limit on open descriptors as far as allowed, and returns it.
int raise_descriptor_limit();

// Returns once what was written is on the disk itself. False, with errno set, if it cannot.
bool sync_to_disk(int descriptor);

// In its usual spelling, if `text` is an IPv4 or IPv6 address.
std::optional<std::string> ip_address(const std::string& text);

struct Interface {
  std::string name;
  std::string address;
  std::string broadcast;  // Empty for IPv6, and for IPv4 without a subnet.
  bool loopback = false;
  bool has_carrier = false;
  bool is_virtual = false;  // A tunnel, or a network of this machine's containers or guests.
};
// The addresses of the interfaces that are up, without link-local IPv6. The likeliest to reach the
// LAN come first: with a carrier, then not virtual, then IPv4.
std::vector<Interface> interfaces();

}  // namespace parlor::platform
