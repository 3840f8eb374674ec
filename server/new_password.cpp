#include "server/new_password.hpp"

#include <iostream>

#include <unistd.h>

#include "platform/files.hpp"

namespace parlor::server {
namespace {

// getpass() turns the terminal's signal keys off with its echo, so both always come back.
std::string ask_unseen(const char* prompt) {
  const char* typed = ::getpass(prompt);
  return typed == nullptr ? "" : typed;
}

}  // namespace

std::string read_new_password() {
  std::string password;
  if (::isatty(STDIN_FILENO) == 1) {
    password = ask_unseen("New password: ");
    if (!password.empty() && ask_unseen("Once more: ") != password) {
      throw std::runtime_error("The two differ, so the password is unchanged.");
    }
  } else {
    std::getline(std::cin, password);
    if (password.ends_with('\r')) password.pop_back();
    password = std::string(platform::without_byte_order_mark(password));
  }
  if (password.empty()) {
    throw std::runtime_error(
        "No password was given. To let anybody join, run parlor-server no-password.");
  }
  return password;
}

}  // namespace parlor::server
