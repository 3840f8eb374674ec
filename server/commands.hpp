// What `parlor-server` can be told to do.
#pragma once

#include <vector>

#include "server/settings.hpp"

namespace parlor::server {

struct Subcommand {
  std::string name = "run";
  std::vector<std::string> operands;
};

void declare(platform::CommandLine& line, Subcommand& command);

// What is wrong with its operands, if anything is.
std::optional<std::string> mistake_in(const Subcommand& command);

// Any but `run`, on the server that has the data directory. Throws if it is refused.
void carry_out(const Subcommand& command, const std::string& data_dir);

}  // namespace parlor::server
