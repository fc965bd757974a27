#pragma once

#include <string>
#include <string_view>

#include "core/error.h"

// Results go to standard output. Progress, notes, warnings and errors go to standard error.
namespace peril::console {

void set_quiet(bool quiet);
bool is_quiet();

// print() and flush() throw MachineError if any result could not be written.
void print(std::string_view text);
void flush();

// Writes the text as it is, even with --quiet.
void print_to_errors(std::string_view text);
void note(std::string_view message);
void warn(const Warnings& warnings);
void error(std::string_view message);

}  // namespace peril::console
