#include <csignal>
#include <iostream>

#if PARLOR_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "tests/support/catch.hpp"

namespace {

constexpr int skip_return_code = 77;  // As in tests/CMakeLists.txt.
bool skipped = false;

}  // namespace

void parlor::test::skip(const std::string& why) {
  std::cout << "Skipped: " << why << '\n';
  skipped = true;
}

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // Tests write to programs that they have just killed.
  Catch::Session session;
#if PARLOR_CATCH_VERSION < 3
  session.configData().warnings = Catch::WarnAbout::NoTests;  // A failure, as it is in version 3.
#endif
  // Catch2 may return the number of failures, which could pass for a skip.
  if (session.run(argc, argv) != 0) return 1;
  return skipped ? skip_return_code : 0;
}
