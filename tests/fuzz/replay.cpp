#include <sstream>

#include "protocol/replay_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parlor;
  try {
    ReplayFile file(std::make_unique<std::istringstream>(std::string(data, data + size)));
    for (int index = file.header().frames - 1; index >= 0; --index) encode(file.frame(index));
  } catch (const Refusal&) {
    return 0;
  }
  return 0;
}
