#pragma once

#include <vector>

#include "analysis/finding.h"
#include "analysis/obstacles.h"
#include "sim/scenario.h"

namespace peril {

// RunAnalysis holds the conclusions from one run. Its members point to each other and to the tally.
struct RunAnalysis {
  RunAnalysis(const Scenario& scenario, std::span<const Object> objects, const Tally& tally,
              DeathSample deaths)
      : level_info(level_info_of(scenario, objects)),
        danger(tally.heat, tally.grouped, level_info.grid),
        sample(std::move(deaths)),
        obstacles(obstacles_of(scenario, tally)),
        findings(
            findings_of({level_info, tally.heat, danger, sample, obstacles}, scenario, tally)) {}
  RunAnalysis(const RunAnalysis&) = delete;
  RunAnalysis& operator=(const RunAnalysis&) = delete;

  LevelInfo level_info;
  Danger danger;
  DeathSample sample;
  std::vector<Obstacle> obstacles;
  std::vector<Finding> findings;
};

}  // namespace peril
