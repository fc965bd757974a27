#pragma once

#include <string>
#include <vector>

#include "analysis/run_analysis.h"
#include "files/json/value.h"
#include "report/heatmap.h"

// The parts of a run's report that tell of its obstacles.
namespace peril {

// Returns the run's layers. Risk for each try comes first, where there is any.
std::vector<Heatmap> run_heatmaps(const RunAnalysis& analysis, const Tally& tally);

// Returns a table of the obstacles that did harm, and one of the jumps.
std::string obstacle_tables(const RunAnalysis& analysis, const Scenario& scenario,
                            const Tally& tally);

// Adds the obstacle's figures to a JSON object.
void add_obstacle_json(const Obstacle& obstacle, const Danger& danger, Value& json);
// Returns a list of every obstacle that hurt or spotted the player.
Value obstacles_json(const RunAnalysis& analysis, const Scenario& scenario);

}  // namespace peril
