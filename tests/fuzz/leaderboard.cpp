// Whatever is read must be written in a form that reads back with the same standings and stamp.
#include <cstdlib>

#include "protocol/codec.hpp"
#include "server/records/standings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parlor;
  using server::Standings;
  Standings standings;
  try {
    standings = Standings::from_csv(std::string(data, data + size));
  } catch (const Refusal&) {
    return 0;
  }
  const std::string stamp = "r7c1e94b0a65d23f8";
  const Standings again = Standings::from_csv(standings.to_csv(stamp));
  if (!again.empty() && again.stamps() != std::vector{stamp}) std::abort();
  if (encode(again.page({0, 100}, "Ada")) != encode(standings.page({0, 100}, "Ada"))) std::abort();
  return 0;
}
