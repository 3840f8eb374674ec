// A stored result in a few words.
#pragma once

#include <span>
#include <string>

#include "games/catalog.hpp"

namespace parlor::server {

struct NamedPlace {
  std::string name;
  int place = 0;
  bool won = false;
  bool counts = false;
};

// For the player at `own`: "Beat Bob", "2nd of 4, behind Ada".
std::string result_for(std::span<const NamedPlace> places, std::size_t own);
// For anybody: "Ada beat Bob at Tank War".
std::string result_headline(std::span<const NamedPlace> places, const AnyGame& game);

}  // namespace parlor::server
