#pragma once

#include <string_view>
#include <vector>

#include "io/fence.h"

namespace peril::fuzz {

// An input stands for several files, with this between them.
constexpr std::string_view kFileBreak = "\n-----\n";

// A file or a folder of the project.
Path project(const Path& relative);

// A scratch folder that holds every file which an input can reach: the project's `maps` and
// `scenarios`, a level of each format in `levels`, and the input itself.
class Yard {
 public:
  Yard();
  Yard(const Yard&) = delete;
  Yard& operator=(const Yard&) = delete;
  ~Yard();

  Path path(const Path& name) const { return folder_ / name; }

  // Writes the input's parts to those files. One with no part is left empty.
  void write(std::string_view input, const std::vector<Path>& names) const;

 private:
  Path folder_;
  Fence fence_;
};

}  // namespace peril::fuzz
