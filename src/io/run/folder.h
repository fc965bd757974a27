#pragma once

#include <vector>

#include "io/files.h"
#include "io/json/value.h"

namespace peril {

// A run folder being written. New files gather in a hidden folder inside it, and take the place of
// the earlier run's only in finish(). Until then a failure leaves things as they were. Files that
// the user put there are never touched.
class RunFolder {
 public:
  // Throws InputError if `path` holds anything but a run of ours. It writes nothing.
  static void check_usable(const Path& path);

  static bool is_run(const Path& path);

  explicit RunFolder(const Path& path);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  // Where to write a file that will have this name.
  Path staged(const Path& name) const { return staging_ / name; }

  // Puts the files in place, and last of all run.json, which holds `facts` and lists them.
  void finish(const Value& facts);

 private:
  Path path_;
  Path staging_;
  std::vector<Path> folders_made_;  // Innermost first.
  int lock_ = -1;
};

}  // namespace peril
