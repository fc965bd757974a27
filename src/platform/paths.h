#pragma once

#include <string>
#include <vector>

#include "platform/files.h"

// How the system spells paths.
namespace peril::platform {

// The absolute path, with the part that exists as the disk has it: through any symbolic link, and
// on Windows in its true case.
Path real_path(const Path& path);

// Two names mean the same file if this makes them equal.
std::string folded_name(const std::string& name);

// The path is empty if the user has no home folder.
Path home_folder();

// Why the system cannot use a path, or empty text if it can.
std::string fault_in_path(const std::string& path);

// The paths that an argument stands for, in order, where the shell leaves `*` and `?` to the
// program. An argument that matches nothing stands for itself.
std::vector<std::string> expand_wildcards(const std::string& argument);

}  // namespace peril::platform
