#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/change.h"
#include "analysis/metric_target.h"
#include "core/text.h"
#include "learn/fairness.h"
#include "learn/write_back.h"
#include "sim/policy.h"

namespace peril {

// The gain is a ratio of this metric.
constexpr const char* kGainMetric = "deaths_per_episode";

struct Round {
  int number = 0;  // Round 0 is the play before any learning.
  bool changed = false;
  Unfairness refused = Unfairness::none;  // Why a change that helped was not kept, if one was not.
  std::vector<Metric> metrics;            // These are of the policy after the round.
};

// An Evaluation measures one policy on seeds that no search used.
struct Evaluation {
  std::vector<Metric> metrics;
  // The gain is the ratio of deaths in an episode to the unlearned ones, if both had deaths.
  std::optional<Estimate> gain;
  std::vector<Round> rounds;  // These rounds of search led to the policy.

  const Metric& metric(std::string_view name) const {
    return metrics.at(index_named(metrics, name));
  }
};

// One player against the enemies as they were, and as they learned to be.
struct BeforeAndAfter {
  Evaluation before;
  Evaluation after;
};

struct Control {
  std::string name;
  Evaluation evaluation;
  std::optional<Estimate> lead;  // The real heat gives this many times the control's deaths.
};

// The copy of the level that holds the posts, as it plays with no heat file.
struct MeasuredCopy {
  WrittenBack written;
  Evaluation evaluation;
  // Without their heat tactics the enemies may be harder to pass, so the copy is tested anew.
  Unfairness unfairness = Unfairness::none;
  // This is the copy with the original scenario, if the scenario had to change too.
  std::optional<Evaluation> level_alone;
  // These are what each part adds that the level's file cannot hold.
  std::vector<MetricChange> worth_of_scenario;
  std::vector<MetricChange> worth_of_heat;
};

struct Learning {
  LearnedPolicy learned_policy;
  // The heat file stores these two sets of counts.
  Heat evidence;
  Counts avoided_deaths;

  std::optional<MetricTarget> target;
  bool helped = false;
  bool had_to_be_fair = true;
  Unfairness refused = Unfairness::none;  // Why it did not go further, if fairness held it back.

  Evaluation before;
  Evaluation after;
  Heat heat_before;
  Heat heat_after;
  std::uint64_t digest = 0;  // This is the digest of the episodes of `after`.
  std::vector<Control> controls;
  // Only the seeker can be an expert, or learn where it dies.
  std::optional<BeforeAndAfter> expert;
  std::optional<BeforeAndAfter> adapted;
  bool survives_adaptation = false;
  std::optional<MeasuredCopy> copy;
  Warnings warnings;

  bool alternated = false;
  std::int64_t episodes_played = 0;
  std::int64_t ticks_played = 0;

  // The target's metric, as measured. It is NaN if it has no value.
  double value_in(const Evaluation& evaluation) const;
  bool misses_target() const { return target && !target->is_met_by(value_in(after)); }
};

}  // namespace peril
