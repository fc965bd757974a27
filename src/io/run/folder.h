#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "io/files.h"
#include "io/json/value.h"
#include "io/tidy.h"

namespace peril {

// A run folder being written. New files gather in a hidden folder inside it, and take the place of
// the earlier run's only in finish(). Until then a failure leaves things as they were. Files that
// the user put there are never touched.
class RunFolder {
 public:
  // What such a folder may hold. It is only ever replaced by another of the same.
  static constexpr std::string_view kRun = "run";
  static constexpr std::string_view kHeatmap = "heatmap";
  static constexpr std::string_view kComparison = "comparison";
  static constexpr std::string_view kWhatIf = "what-if";
  static constexpr std::string_view kPrediction = "prediction";
  static constexpr std::string_view kLearning = "learning";
  static constexpr std::string_view kCheck = "check";
  static constexpr std::string_view kSweep = "sweep";
  static constexpr std::string_view kTuning = "tuning";
  static constexpr std::string_view kShard = "shard";

  enum class Purpose : std::uint8_t {
    write,  // It refuses a folder that has a checkpoint.
    play,   // It takes over the staged files that a checkpoint keeps.
    amend   // It adds to the finished files, and leaves a checkpoint alone.
  };

  // Throws InputError if `path` holds anything else. It writes nothing.
  static void check_usable(const Path& path, std::string_view contents = kRun);

  // Empty for a folder that is not ours.
  static std::string contents_of(const Path& path);
  // Whether one of ours was begun there, and has no finished one to show.
  static bool is_unfinished(const Path& path);
  // Throws InputError unless the folder is finished, and holds that.
  static Value finished_manifest(const Path& path, std::string_view contents);

  // Locks the folder, and completes a finish() that a kill cut short.
  explicit RunFolder(const Path& path, std::string_view contents = kRun,
                     Purpose purpose = Purpose::write);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  const Path& path() const { return path_; }
  // Where to write a file that will have this name.
  Path staged(const Path& name = {}) const { return staging_ / name; }
  // As paths from the folder.
  std::set<std::string> staged_files() const;

  // While this file exists, the staged files outlive a failure or an interrupt. It has a folder of
  // its own among them, which finish() leaves out.
  Path checkpoint() const;
  bool has_checkpoint() const;
  // Drops the staged files, and the checkpoint.
  void clear();
  bool is_finished() const { return is_finished_; }

  // Puts the files in place, and last of all run.json, which holds `facts` and lists them.
  void finish(const Value& facts);
  // The same for files that join those of a finished run.
  void amend();

 private:
  void claim();
  void tidy() noexcept;

  Path path_;
  Path staging_;
  std::string_view contents_;
  std::vector<Path> folders_made_;  // Innermost first.
  int lock_ = -1;
  bool is_claimed_ = false;
  bool is_finished_ = false;
  Tidier tidier_{[this] { tidy(); }};
};

}  // namespace peril
