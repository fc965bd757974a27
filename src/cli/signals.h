#pragma once

#include <functional>
#include <string>

namespace peril {

// Call this before any thread starts. From then on, an interrupt such as Ctrl-C ends the program at
// once: a thread of its own cleans up the disk and exits.
void install_signal_handling();

// While a handler exists, an interrupt first calls `save` on the signal thread, and prints what it
// returns. The destructor blocks once an interrupt has begun, so whatever `save` uses stays alive.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::function<std::string()> save);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  std::function<std::string()> save_;
};

}  // namespace peril
