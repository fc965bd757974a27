#pragma once

#include <vector>

#include "analysis/finding.h"
#include "sim/scenario.h"

namespace peril {

// All that is concluded from one run's deaths. Its parts point to one another, and into the tally.
struct RunAnalysis {
  RunAnalysis(const Scenario& scenario, std::span<const Object> objects, const Tally& tally,
              DeathSample deaths)
      : atlas(atlas_of(scenario, objects)),
        danger(tally.heat, tally.strata, atlas.grid),
        sample(std::move(deaths)),
        findings(findings_of({atlas, tally.heat, danger, sample}, scenario, tally)) {}
  RunAnalysis(const RunAnalysis&) = delete;
  RunAnalysis& operator=(const RunAnalysis&) = delete;

  Atlas atlas;
  Danger danger;
  DeathSample sample;
  std::vector<Finding> findings;
};

}  // namespace peril
