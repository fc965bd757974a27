#pragma once

#include <string>
#include <vector>

#include "analysis/deaths.h"
#include "scenario/scenario_file.h"
#include "store/folder.h"

namespace peril {

// A finished run, as it was played or as its folder holds it.
struct StoredRun {
  Path folder;  // Where its data files are now.
  LoadedScenario loaded;
  std::uint64_t seed = 0;
  int engine = kEngine;
  Tally tally;
  Path level;  // The level's original file at the time of the run, if it has one.

  const Scenario& scenario() const { return loaded.scenario; }
  // Whether this engine version reproduces the run's episodes.
  bool can_replay() const { return engine == kEngine; }
  // Whether episodes of the same number had the same luck in both runs.
  bool is_paired_with(const StoredRun& other) const {
    return seed == other.seed && engine == other.engine;
  }
};

// Writes every file except the manifest and the two logs, which are written during play.
void write_run(const StoredRun& run);
// The run's fields in the manifest. Paths are relative to `final_folder`.
Value manifest_fields(const StoredRun& run, const Path& final_folder);

// Reads a run from its folder alone. A missing or damaged file is an InputError that names it.
StoredRun read_run(const Path& folder, std::string_view contents = RunFolder::kRun);
// The folder must hold a run of `scenario`.
Tally read_tally(const Path& folder, Scenario& scenario);
std::vector<Result> read_results(const StoredRun& run);
DeathSample read_deaths(const StoredRun& run);
// Throws InputError for a log that has lost or gained rows.
void check_rows(const StoredRun& run, const char* log, std::int64_t found, std::int64_t wanted);

// The folder's name, or "crypt/previous/2" for a run that was moved aside.
std::string run_name(const Path& folder);

// The subfolders that are runs, in order.
std::vector<Path> runs_in(const Path& folder);

// The level's original file if it is unchanged since the run, and else the run's copy. It is empty
// for a level written in the scenario.
Path level_file_of(const StoredRun& run);

}  // namespace peril
