#pragma once

#include <functional>
#include <string>

namespace peril {

// Call it before any thread starts. From then on Ctrl-C or SIGTERM ends the program at once,
// whatever it is doing: a thread that waits for them tidies the disk, and exits. A closed pipe or a
// limit on file size becomes a failed write.
void take_over_signals();

// While one lives, an interrupt first calls it, on another thread, and prints what it returns. The
// end of its life waits for an interrupt that has begun, so what it uses stays alive.
class Rescue {
 public:
  explicit Rescue(std::function<std::string()> save);
  Rescue(const Rescue&) = delete;
  Rescue& operator=(const Rescue&) = delete;
  ~Rescue();

 private:
  std::function<std::string()> save_;
};

}  // namespace peril
