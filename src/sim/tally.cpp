#include "sim/tally.h"

#include <algorithm>

#include "core/assert.h"
#include "core/error.h"

namespace peril {
namespace {

void add_to(std::int64_t& sum, std::int64_t a, std::int64_t b = 1) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || __builtin_add_overflow(sum, product, &sum))
    throw InputError("the damage or the kills are too large to add up over this many episodes");
}

}  // namespace

void Moments::add(const Measures& episode, std::size_t steps_done) {
  ++episodes;
  for (std::size_t a = 0; a < kMeasures; ++a) {
    if (episode.values[a] == 0) continue;
    add_to(sums.values[a], episode.values[a]);
    for (std::size_t b = 0; b < kMeasures; ++b)
      add_to(products[a].values[b], episode.values[a], episode.values[b]);
  }
  for (std::size_t step = 0; step < steps_done; ++step) ++steps[step];
}

void Moments::merge(const Moments& other) {
  episodes += other.episodes;
  known = std::min(known, other.known);
  for (std::size_t a = 0; a < kMeasures; ++a) {
    add_to(sums.values[a], other.sums.values[a]);
    for (std::size_t b = 0; b < kMeasures; ++b)
      add_to(products[a].values[b], other.products[a].values[b]);
  }
  for (std::size_t step = 0; step < steps.size(); ++step) steps[step] += other.steps[step];
}

Moments moments_of(std::span<const Result> results, std::size_t goal_steps) {
  Moments moments{.steps = Counts(goal_steps)};
  for (const Result& result : results) moments.add(result.measures, result.steps_done);
  return moments;
}

void FaultRecord::merge(const FaultRecord& other) {
  const std::int64_t total = episodes + other.episodes;
  if (other.episodes > 0 && (episodes == 0 || other.episode < episode)) *this = other;
  episodes = total;
}

void StateStats::merge(const StateStats& other) {
  PERIL_ASSERT(faults.size() == other.faults.size());
  add_counts(entries, other.entries);
  add_counts(ticks, other.ticks);
  for (std::size_t i = 0; i < faults.size(); ++i) {
    for (std::size_t fault = 0; fault < kFaultNames.size(); ++fault)
      faults[i][fault].merge(other.faults[i][fault]);
  }
}

void Tally::merge(const Tally& other) {
  for (std::size_t i = 0; i < personas.size(); ++i) personas[i].merge(other.personas[i]);
  heat.merge(other.heat);
  grouped.merge(other.grouped);
  add_counts(damage.by_source, other.damage.by_source);
  add_counts(damage.by_cause, other.damage.by_cause);
  moments.merge(other.moments);
  digest += other.digest;
  state_stats.merge(other.state_stats);
  for (const auto& [kind, count] : other.kills) kills[kind] += count;
  if (!other.obstacles) obstacles.reset();
  if (obstacles && other.obstacles) obstacles->merge(*other.obstacles);
}

}  // namespace peril
