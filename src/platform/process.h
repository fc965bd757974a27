#pragma once

#include <string>
#include <vector>

namespace peril::platform {

// Call this first. From then on the standard streams pass bytes unchanged, no output file can take
// the place of a closed one, and a closed pipe or a limit on file size is a failed write.
void prepare_process();

// The program's name and its arguments, in UTF-8.
std::vector<std::string> arguments(int argc, const char* const* argv);

// Call this before any thread starts. At Ctrl-C, or any other polite request to stop, `stop` runs
// on a thread of its own, and must end the process. A second request does not cut it short.
void on_interrupt(void (*stop)());

// Ends the process without running destructors or flushing streams.
[[noreturn]] void exit_at_once(int code);

int process_id();
bool is_running(int process);

// The number of processors that this process may use.
int processor_count();

}  // namespace peril::platform
