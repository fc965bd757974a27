#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace peril {

// The user's files or flags are at fault.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The machine is at fault: a full disk, a folder that cannot be written.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

using Warnings = std::vector<std::string>;

// Runs `work`, putting `place` in front of any InputError: inner code knows the cause, and outer
// code the file.
template <class Work>
auto at_place(const std::string& place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

// Runs `work`, adding a line to any InputError that says what was being read.
template <class Work>
auto within(const std::string& subject, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(error.what() + ("\n  in " + subject));
  }
}

}  // namespace peril
