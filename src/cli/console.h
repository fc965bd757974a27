#pragma once

#include <string>
#include <string_view>

#include "core/error.h"

// Results go to standard output. Progress, notes, warnings and errors go to standard error.
namespace peril::console {

// Keeps a file of results from taking the place of a standard stream that was closed.
void guard_streams();

void set_quiet(bool quiet);
bool is_quiet();

// These two throw MachineError if any result could not be written.
void print(std::string_view text);
void flush();

void note(std::string_view message);
void warn(const Warnings& warnings);
void error(std::string_view message);

}  // namespace peril::console
