#pragma once

#include "io/files.h"

namespace peril {

// While one lives, the files that its thread reads may name only files inside its folder. A fuzzer
// makes up paths, and must not be led by them through the rest of the machine.
class Fence {
 public:
  explicit Fence(const Path& folder);
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  // Every path that a file states passes through here. Throws InputError for one that is outside.
  static Path checked(Path path);

 private:
  Path folder_;
  const Fence* outer_;
};

}  // namespace peril
