#pragma once

#include <filesystem>

#include "platform/child.hpp"

namespace parlor::platform {

// For a program and all that it starts, together.
struct Allowance {
  std::int64_t resident_bytes = 0;
  int processes = 0;
};

struct Ending {
  enum class How : std::uint8_t { exited, signalled, not_started, memory, processes };
  How how = How::exited;
  int number = 0;  // The exit status, the signal, or the errno.
};

// Somebody else's program, under a keeper: a process of ours that adopts whatever the program
// leaves behind. The keeper kills them all when they pass their allowance, when this object goes,
// or when we die, however we die. It is no defence against a program that attacks the keeper.
class KeptProgram {
 public:
  // Its output is always captured. An empty `folder` means ours.
  KeptProgram(const Launch& launch, const std::filesystem::path& folder,
              const Allowance& allowance);
  KeptProgram(const KeptProgram&) = delete;
  KeptProgram& operator=(const KeptProgram&) = delete;
  ~KeptProgram();

  // Standard output and error together. Reading does not block.
  int output() const { return output_.get(); }
  // Becomes readable when there is an ending to take.
  int news() const { return line_.get(); }
  // One comes when the first process ends, and one if the allowance is passed.
  Ending take_ending();

  // Whether the other end of a connection over loopback is with another program of ours, or has
  // gone before it could be traced.
  bool is_impostor(int socket) const;

  // Begins to kill them all, so that several programs can die at once.
  void dismiss();
  // Returns when they are all gone.
  void finish();

 private:
  int keeper_ = -1;
  int first_ = -1;
  Descriptor line_;
  Descriptor output_;
};

}  // namespace parlor::platform
