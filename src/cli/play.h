#pragma once

#include <cstdint>
#include <string>

#include "cli/output.h"
#include "cli/scenario_flags.h"
#include "sim/batch.h"

namespace peril {

void declare_threads(Flags& flags, std::int64_t& threads);

// The flags of a command that plays a batch.
struct BatchFlags {
  ScenarioFlags scenario;
  std::int64_t episodes = 0;  // 0 until it is given.
  std::int64_t threads = 0;

  void declare(Flags& flags);
  Batch batch() const;
};

// Those of one that plays it into a run folder.
struct PlayFlags : BatchFlags {
  OutputFlags output;
  std::string precision;

  void declare(Flags& flags);
  // `--out`, or a subfolder of it for one of several; by default runs/NAME.
  Path folder_for(const std::string& name, bool is_one_of_several) const;
  // Throws InputError if the flags do not suit the scenario.
  void check(const Scenario& played) const;
};

// Plays, writes the folder and prints the results.
void play_into_folder(LoadedScenario loaded, const PlayFlags& flags, const Path& folder);

}  // namespace peril
