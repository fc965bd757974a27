#pragma once

#include <chrono>
#include <map>

#include "files/files.h"

namespace peril {

// Notices when files are saved. It polls their times and sizes, which works on every system and on
// network drives, and however an editor replaces a file.
class FileWatcher {
 public:
  // A file that is watched already is left as it is. A file may be missing.
  void add(const Path& path);

  // Whether a file has changed since it was added, or since the last wait. It is cheap to ask
  // often.
  bool has_changed();
  // Returns once a file has changed, and all have then been still for a moment.
  void wait_for_change();

 private:
  using Clock = std::chrono::steady_clock;

  // Returns whether any stamp differed.
  bool update_stamps();

  std::map<Path, platform::FileStamp> stamps_;
  Clock::time_point next_poll_;
  bool has_changed_ = false;
};

}  // namespace peril
