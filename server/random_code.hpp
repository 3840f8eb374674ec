// The code by which people find a table or a tournament.
#pragma once

#include <array>
#include <span>
#include <string>

#include "protocol/text.hpp"

namespace parlor::server {

std::string random_code(const auto& fill_random) {
  // Without look-alikes such as O and 0, and without vowels, so that it spells nothing.
  constexpr std::string_view alphabet = "23456789BCDFGHJKMNPQRSTVWXZ";
  std::array<unsigned char, 4> bytes{};
  fill_random(std::span<unsigned char>(bytes));
  std::string code;
  for (const auto byte : bytes) code += alphabet[byte % alphabet.size()];
  return code;
}

// As it was made, however it was typed.
inline std::string plain_code(std::string_view typed) {
  std::string code(trimmed(typed));
  for (char& c : code) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return code;
}

}  // namespace parlor::server
