#include "cli/console.h"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "platform/terminal.h"

namespace peril::console {
namespace {

std::atomic<bool> is_quiet_set = false;

// The errno of the first failed write to standard output, saved before another call changes it.
int output_error = 0;

void record_write(bool is_written) {
  if (!is_written && output_error == 0) output_error = errno;
}

void check_output() {
  if (output_error == 0) return;
  throw MachineError("standard output cannot be written: " +
                     std::generic_category().message(output_error));
}

// Flushing before each message keeps the two streams in order when they share a file.
void flush_before_message() { record_write(std::fflush(stdout) == 0); }

void print_labelled(std::string_view label, platform::Colour colour, std::string_view message) {
  flush_before_message();
  if (platform::is_terminal(stderr)) {
    platform::write_in_colour(label, colour);
    label = "";
  }
  platform::write_text(stderr, fmt::format("{} {}\n", label, message));
}

}  // namespace

void set_quiet(bool quiet) { is_quiet_set = quiet; }
bool is_quiet() { return is_quiet_set; }

void print(std::string_view text) {
  record_write(platform::write_text(stdout, text));
  check_output();
}

void flush() {
  record_write(std::fflush(stdout) == 0);
  check_output();
}

void print_to_errors(std::string_view text) {
  flush_before_message();
  platform::write_text(stderr, text);
}

void note(std::string_view message) {
  flush_before_message();
  if (!is_quiet()) platform::write_text(stderr, fmt::format("{}\n", message));
}

void error(std::string_view message) { print_labelled("error:", platform::Colour::red, message); }

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings)
    print_labelled("warning:", platform::Colour::yellow, warning);
}

}  // namespace peril::console
