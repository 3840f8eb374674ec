#include "protocol/discovery.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parlor;
  const std::string datagram(data, data + size);
  const auto server = discovery::read_answer(datagram).value_or(discovery::Server{});
  if (discovery::answer(datagram, server).size() > size) std::abort();
  return 0;
}
