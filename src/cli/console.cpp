#include "cli/console.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <cstdio>

namespace peril::console {
namespace {

spdlog::logger& logger() {
  static spdlog::logger shared("peril", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return shared;
}

void log(spdlog::level::level_enum level, std::string_view message) {
  std::fflush(stdout);  // Keeps the two streams in order where they share a file.
  logger().set_pattern(level == spdlog::level::info ? "%v" : "%^%l:%$ %v");
  logger().log(level, message);
}

}  // namespace

void set_quiet(bool quiet) {
  logger().set_level(quiet ? spdlog::level::warn : spdlog::level::info);
}
bool is_quiet() { return !logger().should_log(spdlog::level::info); }

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void flush() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw MachineError("standard output cannot be written");
}

void note(std::string_view message) { log(spdlog::level::info, message); }
void error(std::string_view message) { log(spdlog::level::err, message); }

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) log(spdlog::level::warn, warning);
}

}  // namespace peril::console
