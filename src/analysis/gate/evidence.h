#pragma once

#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "analysis/gate/blocks.h"
#include "analysis/gate/expectation.h"
#include "analysis/rate.h"
#include "sim/scenario.h"

namespace peril {

struct Measurement {
  double value = 0;
  double error = 0;  // standard error
};

// Sums accumulates one count over another, episode by episode. It keeps enough for their ratio, its
// standard error and an example.
struct Sums {
  struct Extreme {
    double ratio = 0;
    std::int64_t episode = 0;  // This episode was the first to have that ratio.
  };

  double count = 0;
  double per = 0;
  double count_squares = 0;
  double products = 0;
  double per_squares = 0;
  Extreme highest{-HUGE_VAL};
  Extreme lowest{HUGE_VAL};

  void add(double counted, double out_of, std::int64_t episode);
  // Completes per-episode sums, to which only the episodes with a count above 0 were added.
  Sums padded_to(std::int64_t episodes) const;

  Measurement measurement(double factor = 1) const;
  // Returns what one more episode would add to the value, if it had a typical count above 0.
  double event(double factor = 1) const;
};

struct DeathGroup {
  int cell = 0;
  StringId killer = kNoString;  // This is a placed enemy with its spawns, or a hazard entry.
  StringId cause = kNoString;

  friend auto operator<=>(const DeathGroup&, const DeathGroup&) = default;
};
using DeathCounts = std::map<DeathGroup, std::int64_t>;

// These measures are also summed for each group of episodes, so that they can be paired.
constexpr std::array kPairedMeasures{Measure::won, Measure::deaths, Measure::ticks};
using Groups = std::array<GroupValues, kPairedMeasures.size()>;

// Evidence is all that a check keeps of the episodes so far. It does not grow with their number.
class Evidence {
 public:
  // The scenario and the expectations must outlive this object.
  Evidence(const Scenario& played, std::span<const Expectation> expected, const Blocks& grid);

  // Episodes come in order, from 0.
  void add(const Result& result, std::span<const Kill> kills,
           std::span<const Incident> incidents = {});
  // Call this after each batch.
  void add(std::uint64_t digest, const StateStats& batch);

  const Scenario* scenario;
  std::span<const Expectation> expectations;
  std::vector<Metric> metrics;
  int main_metric;
  Blocks blocks;
  std::vector<Blocks::Window> windows;

  std::int64_t episodes = 0;
  std::map<std::int64_t, std::uint64_t> digests;  // A key N has the digest of the first N episodes.
  std::vector<Sums> metric_sums;
  std::vector<Sums> persona_sums;  // Each persona has only the main metric.
  std::vector<Sums> expectation_sums;
  // These sum the player's deaths in each window, then in each zone. Read them with padded_to().
  std::vector<Sums> place_sums;
  Counts block_deaths;
  Groups groups{};
  DeathCounts death_counts;
  std::vector<DeathCounts> expectation_deaths;
  StateStats state_stats;

  const Sums& death_sums() const { return metric_sums[deaths_metric_]; }

 private:
  DeathGroup death_group_of(const Hit& hit) const;
  void place_deaths(std::int64_t episode, std::span<const Kill> kills);
  double count_deaths(std::size_t index, std::span<const Kill> kills);

  int deaths_metric_;
  std::vector<std::vector<int>> windows_of_block_;
  std::vector<int> places_hit_;
};

}  // namespace peril
