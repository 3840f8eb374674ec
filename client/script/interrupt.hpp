// Lets Ctrl-C unwind the stack, so that child processes and temporary files are cleaned up.
#pragma once

#include <stdexcept>

namespace parlor::script {

struct Interrupted : std::runtime_error {
  Interrupted() : runtime_error("Interrupted.") {}
};

// From now on SIGINT, SIGTERM and SIGHUP are noted, and make a blocked read or write fail.
void catch_interrupts();
void throw_if_interrupted();
// If a signal was noted, dies of it, so that the shell sees why we stopped.
void die_if_interrupted();

}  // namespace parlor::script
