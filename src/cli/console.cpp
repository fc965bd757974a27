#include "cli/console.h"

#include <fcntl.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace peril::console {
namespace {

spdlog::logger& logger() {
  static spdlog::logger shared("peril", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return shared;
}

// The first error on standard output. Any other call may change errno before it is told.
int output_error = 0;

void note_output(bool is_written) {
  if (!is_written && output_error == 0) output_error = errno;
}

void check_output() {
  if (output_error == 0) return;
  throw MachineError("standard output cannot be written: " +
                     std::generic_category().message(output_error));
}

void log(spdlog::level::level_enum level, std::string_view message) {
  // Keeps the two streams in order where they share a file.
  note_output(std::fflush(stdout) == 0);
  logger().set_pattern(level == spdlog::level::info ? "%v" : "%^%l:%$ %v");
  logger().log(level, message);
}

}  // namespace

void guard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // It takes the lowest free number, and cannot be written.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void set_quiet(bool quiet) {
  logger().set_level(quiet ? spdlog::level::warn : spdlog::level::info);
}
bool is_quiet() { return !logger().should_log(spdlog::level::info); }

void print(std::string_view text) {
  note_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
  check_output();
}

void flush() {
  note_output(std::fflush(stdout) == 0);
  check_output();
}

void note(std::string_view message) { log(spdlog::level::info, message); }
void error(std::string_view message) { log(spdlog::level::err, message); }

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) log(spdlog::level::warn, warning);
}

}  // namespace peril::console
