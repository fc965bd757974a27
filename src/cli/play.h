#pragma once

#include <cstdint>
#include <string>

#include "cli/scenario_flags.h"

namespace peril {

// The flags of a command that plays a batch into a run folder.
struct PlayFlags {
  ScenarioFlags scenario;
  std::int64_t episodes = 1000;
  std::int64_t threads = 0;
  std::string out;
  bool json = false;
  bool no_report = false;

  void declare(Flags& flags);
  // `--out`, or a subfolder of it for one of several; by default runs/NAME.
  Path folder_for(const std::string& name, bool is_one_of_several) const;
};

// Plays, writes the folder and prints the results.
void play_into_folder(const LoadedScenario& loaded, const PlayFlags& flags, const Path& folder);

}  // namespace peril
