#include "platform/process.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "platform/windows/api.h"

// This needs the declarations of windows.h.
#include <shellapi.h>

namespace peril::platform {
namespace {

void (*stop_process)() = nullptr;

// Windows calls this on a new thread for Ctrl-C, Ctrl-Break and the closing of the console. It ends
// a process a few seconds after its console is closed, which is time enough to save.
BOOL WINAPI handle_console_event(DWORD /*event*/) {
  static std::mutex first;
  const std::lock_guard lock(first);
  stop_process();
  return TRUE;
}

}  // namespace

void prepare_process() {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

// The narrow arguments are in the system's code page, which lacks most letters.
std::vector<std::string> arguments(int /*argc*/, const char* const* /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words(count);
  std::transform(wide, wide + count, words.begin(), to_narrow);
  LocalFree(static_cast<void*>(wide));
  return words;
}

void on_interrupt(void (*stop)()) {
  stop_process = stop;
  SetConsoleCtrlHandler(handle_console_event, TRUE);
}

// _exit() would unload the C library, which flushes streams that a stopped thread may have locked.
void exit_at_once(int code) {
  TerminateProcess(GetCurrentProcess(), code);
  std::abort();
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool is_running(int process) {
  const OwnedHandle handle(OpenProcess(SYNCHRONIZE, FALSE, process));
  if (!handle) return GetLastError() != ERROR_INVALID_PARAMETER;
  return WaitForSingleObject(handle.get(), 0) != WAIT_OBJECT_0;
}

int processor_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace peril::platform
