#include <csignal>

#if PARLOR_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // Tests write to programs that they have just killed.
  return Catch::Session().run(argc, argv);
}
