#include "platform/paths.h"

#include <cstdlib>

namespace peril::platform {

Path real_path(const Path& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute("." / path));
}

std::string folded_name(const std::string& name) { return name; }

Path home_folder() {
  const char* home = std::getenv("HOME");
  return home ? home : "";
}

std::string fault_in_path(const std::string& /*path*/) { return {}; }

// The shell has done it.
std::vector<std::string> expand_wildcards(const std::string& argument) { return {argument}; }

}  // namespace peril::platform
