#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "files/cleanup.h"
#include "files/files.h"
#include "files/json/value.h"

namespace peril {

// A run folder being written. New files are staged in a hidden subfolder, and replace the earlier
// run's only in finish(), so a failure before then changes nothing. An earlier run that differs, or
// that the user has edited, moves to previous/N. Other files stay where they are.
class RunFolder {
 public:
  // The kinds of contents. A folder's contents are only ever replaced by the same kind.
  static constexpr std::string_view kRun = "run";
  static constexpr std::string_view kHeatmap = "heatmap";
  static constexpr std::string_view kComparison = "comparison";
  static constexpr std::string_view kWhatIf = "what-if";
  static constexpr std::string_view kPrediction = "prediction";
  static constexpr std::string_view kLearning = "learning";
  static constexpr std::string_view kSuggestions = "set of suggestions";
  static constexpr std::string_view kCheck = "check";
  static constexpr std::string_view kSweep = "sweep";
  static constexpr std::string_view kTuning = "tuning";
  static constexpr std::string_view kShard = "shard";

  enum class Purpose : std::uint8_t {
    write,  // Refuse a folder that has a checkpoint.
    play,   // Take over the staged files that a checkpoint keeps.
    amend   // Add to the finished files, and leave any checkpoint alone.
  };

  // Throws InputError if `path` holds anything other than `contents`. It writes nothing.
  static void check_usable(const Path& path, std::string_view contents = kRun);

  // Returns empty text for a folder that peril did not write.
  static std::string contents_of(const Path& path);
  // Whether peril began to write the folder, and it has no finished results.
  static bool is_unfinished(const Path& path);
  // Throws InputError unless the folder is finished and holds `contents`.
  static Value finished_manifest(const Path& path, std::string_view contents);

  // Each file's checksum by name, or null if the manifest has none.
  static const Value& checksums_in(const Value& manifest);
  // The newest previous/N folder that holds finished results.
  static std::optional<Path> latest_previous(const Path& path);
  // Removes the results from a folder that holds `contents`, even on a full disk. Files that the
  // user has edited move to a previous/N folder, which is returned.
  static std::optional<Path> remove_results(const Path& path, std::string_view contents);

  // Locks the folder, and completes any finish() that a killed process left half done.
  explicit RunFolder(const Path& path, std::string_view contents = kRun,
                     Purpose purpose = Purpose::write);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  const Path& path() const { return path_; }
  // Where to write a file that will have this name.
  Path staged(const Path& name = {}) const { return staging_ / name; }

  // While this file exists, the staged files survive a failure or an interrupt. It lies in its own
  // staged subfolder, which finish() leaves out.
  Path checkpoint() const;
  bool has_checkpoint() const;
  // Deletes the staged files and the checkpoint.
  void clear();
  // Moves the staged files to a previous/N folder, where --resume still works, and returns it.
  Path move_checkpoint_aside();
  // Records that the staged run includes all of the finished one, which need not then be kept.
  void mark_as_continuation() { is_continuation_ = true; }
  bool is_finished() const { return is_finished_; }

  // Moves the staged files into place, and then run.json, which holds `fields` and lists them.
  void finish(const Value& fields);
  // Like finish(), but adds the staged files to those of a finished run.
  void amend();
  // The folder to which finish() or amend() moved earlier files, if any.
  const std::optional<Path>& previous() const { return previous_; }

 private:
  void lock_and_check();
  void clean_up() noexcept;
  Value staged_checksums() const;
  bool would_lose_files(const Value& new_checksums) const;

  Path path_;
  Path staging_;
  std::string_view contents_;
  std::vector<Path> created_folders_;  // Innermost first.
  std::optional<FolderLock> lock_;
  std::optional<Path> previous_;
  bool is_continuation_ = false;
  bool owns_staging_ = false;
  bool is_finished_ = false;
  CleanupGuard cleanup_{[this] { clean_up(); }};
};

}  // namespace peril
