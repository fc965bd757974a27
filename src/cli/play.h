#pragma once

#include <cstdint>
#include <string>

#include "analysis/sweep.h"
#include "cli/output.h"
#include "cli/scenario_flags.h"
#include "store/plan.h"

namespace peril {

void declare_threads(Flags& flags, std::int64_t& threads);
void declare_shard(Flags& flags, std::string& shard);

// The flags of a command that plays a batch.
struct BatchFlags {
  ScenarioFlags scenario;
  std::int64_t episodes = 0;  // 0 means that --episodes was not given.

  void declare(Flags& flags);
  Batch batch() const;
};

// The flags of a command that plays a batch into a run folder.
struct PlayFlags : BatchFlags {
  OutputFlags output;
  std::string precision;
  std::string shard;  // Only `peril run` declares --shard.
  bool resumes = false;

  void declare(Flags& flags);
  std::string_view contents() const { return shard.empty() ? RunFolder::kRun : RunFolder::kShard; }
  Path folder_for(const std::string& name, bool is_one_of_several) const;
  // Throws InputError if the flags do not suit the scenario.
  void check(const Scenario& played) const;
  // With --resume and no --episodes, the run is at least as long as the folder's was meant to be.
  RunPlan plan(const LoadedScenario& loaded, RunFolder& folder) const;
};

// Locks the folder. With --resume, it throws InputError if the checkpoint is of a different run.
std::unique_ptr<RunFolder> lock_run_folder(const LoadedScenario& loaded, const PlayFlags& flags,
                                           const Path& path);
// Moves an unfinished run out of a locked folder. Call it only once all input has been accepted.
void move_aside_unless_resumed(RunFolder& folder, bool resumes);

// Returns a run that is ready to be played, and has no folder yet.
StoredRun unplayed_run(LoadedScenario loaded, std::uint64_t seed);

// Plays, writes the folder and prints the results.
void play_into_folder(LoadedScenario loaded, const PlayFlags& flags, RunFolder& folder);

// Writes the rest of a whole run whose logs are already staged, finishes the folder and prints.
void publish(const StoredRun& run, RunFolder& folder, const OutputFlags& output,
             const Value& more_facts = Value::object(), std::optional<double> seconds = {},
             int threads = 0);

void print_shard(Value results, const Shard& shard, const Batch& whole, OutputFlags output,
                 const Path& folder);

// Writes a whole sweep's files, finishes the folder, and prints the results.
void publish(const Sweep& sweep, RunFolder& folder, const OutputFlags& output);

}  // namespace peril
