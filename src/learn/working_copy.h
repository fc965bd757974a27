#pragma once

#include <functional>
#include <span>
#include <vector>

#include "scenario/scenario_file.h"

namespace peril {

// One way to make a change: in the level's file, or else in the scenario.
struct Edit {
  std::function<void(LevelEditor&)> in_level;
  // This is merged over the scenario as a file that extends it would be. Beside `in_level`, it only
  // keeps the scenario loading, as by making a selector optional.
  Value in_scenario;
};

// Ways to make one change, the best first.
using Ways = std::vector<Edit>;

// A copy of a scenario and its level, in memory, that edits are made to. What a search plays is
// thus the very text that is written back.
class WorkingCopy {
 public:
  // The original must outlive this.
  explicit WorkingCopy(const LoadedScenario& original, std::span<const Edit> edits = {});

  // Returns false, and changes nothing, if the level's file cannot hold the edit.
  bool apply(const Edit& edit);
  // Makes the first edit that can be made, and returns it, or null.
  const Edit* apply_first(std::span<const Edit> ways);

  // Throws InputError if the edits leave no valid scenario.
  LoadedScenario load() const;
  // Loads the edited level without the edits that only the scenario holds.
  LoadedScenario load_level_alone() const;

  // All that was merged over the scenario.
  const Value& scenario_changes() const { return scenario_changes_; }

 private:
  void edit_level(const Edit& edit);

  const LoadedScenario* original_;
  Value document_;
  FileCache files_;
  Value scenario_changes_ = Value::object();
  std::vector<Edit> level_edits_;
};

}  // namespace peril
