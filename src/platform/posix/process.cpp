#include "platform/process.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <thread>

namespace peril::platform {
namespace {

void reopen_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free descriptor. Being read-only, it makes writes still fail.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

// A run of many scenarios holds a lock on the folder of each.
void allow_many_open_files() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

void prepare_process() {
  reopen_closed_streams();
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  allow_many_open_files();
}

std::vector<std::string> arguments(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

// A second signal stays blocked, since `timeout` sends two.
void on_interrupt(void (*stop)()) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([=] {
    int signal = 0;
    sigwait(&signals, &signal);
    stop();
  }).detach();
}

void exit_at_once(int code) { _exit(code); }

int process_id() { return getpid(); }

bool is_running(int process) { return kill(process, 0) == 0 || errno != ESRCH; }

int processor_count() {
#ifdef __linux__
  // The standard library also counts the processors that `taskset` or a container withholds.
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace peril::platform
