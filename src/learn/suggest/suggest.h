#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/change.h"
#include "analysis/metric_target.h"
#include "learn/evaluator.h"
#include "learn/suggest/locks.h"

namespace peril {

struct Suggestion {
  struct Part {
    std::string kind;
    std::string text;
    std::vector<Box> areas;
    bool is_in_level = false;
  };

  std::vector<Part> parts;
  double size = 0;
  LoadedScenario edited;
  Value scenario_changes;

  // These are measured on seeds that no search played.
  std::vector<Metric> metrics;
  Heat heat;
  MetricChange effect;
  // What the parts add that the level's file cannot hold, if there are any.
  std::optional<MetricChange> worth_of_scenario;
};

struct Suggestions {
  MetricTarget target;
  std::vector<Metric> metrics;  // These are of the level as it is.
  Heat heat;
  double before = 0;         // This is the target's metric, or NaN if it has no value.
  bool is_needless = false;  // The level is so near the target that nothing was tried.
  bool is_harmless = false;  // The player was never hurt on the level as it is.
  std::size_t ideas_tried = 0;
  std::vector<Suggestion> best;  // The best is first.
  std::int64_t episodes_played = 0;
  std::int64_t ticks_played = 0;

  bool meets_target() const {
    return target.is_met_by(best.empty() ? before : best.front().effect.after);
  }
};

// Searches for the smallest edits that bring a metric to its target.
Suggestions suggest(const LoadedScenario& loaded, const MetricTarget& target, const Locks& locks,
                    const SearchContext& context);

}  // namespace peril
