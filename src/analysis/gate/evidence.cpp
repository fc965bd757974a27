#include "analysis/gate/evidence.h"

#include <utility>

#include "core/assert.h"
#include "core/text.h"
#include "sim/spawn_deaths.h"

namespace peril {
namespace {

// Sums the damage, or counts the sightings, that the expectation is about.
double count_incidents(const Expectation& expected, std::span<const Incident> incidents) {
  const bool is_of_sightings = expected.metric.formula.count != Measure::damage;
  double count = 0;
  for (const Incident& incident : incidents) {
    if (incident.is_sighting() == is_of_sightings && expected.counts(incident.hit))
      count += is_of_sightings ? 1 : incident.hit.damage;
  }
  return count;
}

}  // namespace

void Sums::add(double counted, double out_of, std::int64_t episode) {
  if (out_of == 0) return;
  count += counted;
  per += out_of;
  count_squares += counted * counted;
  products += counted * out_of;
  per_squares += out_of * out_of;
  if (counted > highest.ratio * out_of) highest = {counted / out_of, episode};
  if (counted < lowest.ratio * out_of) lowest = {counted / out_of, episode};
}

Sums Sums::padded_to(std::int64_t episodes) const {
  Sums all = *this;
  all.per = all.per_squares = static_cast<double>(episodes);
  if (all.per > per) all.lowest.ratio = 0;
  return all;
}

Measurement Sums::measurement(double factor) const {
  PERIL_ASSERT(per > 0);
  const double ratio = count / per;
  const double squares = count_squares - 2 * ratio * products + ratio * ratio * per_squares;
  const bool is_constant = highest.ratio <= lowest.ratio;
  return {ratio * factor, is_constant ? 0 : std::sqrt(std::max(0.0, squares)) / per * factor};
}

double Sums::event(double factor) const {
  PERIL_ASSERT(per > 0);
  return (count > 0 ? count_squares / count : 1) / per * factor;
}

Evidence::Evidence(const Scenario& played, std::span<const Expectation> expected,
                   const Blocks& grid)
    : scenario(&played),
      expectations(expected),
      metrics(metrics_for(played)),
      main_metric(index_named(metrics, peril::main_metric(played))),
      blocks(grid),
      windows(grid.windows()),
      metric_sums(metrics.size()),
      persona_sums(played.player.personas().size()),
      expectation_sums(expected.size()),
      place_sums(windows.size() + played.world_def.zones.size()),
      block_deaths(grid.count()),
      expectation_deaths(expected.size()),
      deaths_metric_(index_named(metrics, "deaths_per_episode")),
      windows_of_block_(grid.count()) {
  for (int block = 0; block < grid.count(); ++block) {
    for (int window = 0; window < std::ssize(windows); ++window) {
      if (windows[window].holds(grid.block(block))) windows_of_block_[block].push_back(window);
    }
  }
}

void Evidence::add(const Result& result, std::span<const Kill> kills,
                   std::span<const Incident> incidents) {
  ++episodes;
  const auto add_to = [&](Sums& sums, const Formula& formula) {
    sums.add(formula.count_in(result), formula.per_in(result), result.episode);
  };
  for (std::size_t i = 0; i < metrics.size(); ++i) add_to(metric_sums[i], metrics[i].formula);
  if (!persona_sums.empty()) add_to(persona_sums[result.persona], metrics[main_metric].formula);
  for (std::size_t i = 0; i < groups.size(); ++i)
    groups[i][result.episode % kGroups] += static_cast<double>(result.measures[kPairedMeasures[i]]);
  place_deaths(result.episode, kills);
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    const Expectation& expected = expectations[i];
    if (expected.fault || expected.persona.value_or(result.persona) != result.persona) continue;
    const Formula& formula = expected.metric.formula;
    const double deaths = count_deaths(i, kills);
    double count = formula.count_in(result);
    if (is_of_deaths(formula)) count = std::min(count, deaths);
    if (is_of_incidents(formula)) count = std::min(count, count_incidents(expected, incidents));
    expectation_sums[i].add(count, formula.per_in(result), result.episode);
  }
}

void Evidence::add(std::uint64_t digest, const StateStats& batch) {
  if (digests.empty()) {
    state_stats = batch;
  } else {
    state_stats.merge(batch);
    digest += digests.rbegin()->second;
  }
  digests[episodes] = digest;
}

DeathGroup Evidence::death_group_of(const Hit& hit) const {
  return {scenario->world_def.grid.layout().nearest_index(hit.position),
          hit.by ? hit.by->id.name : hit.hazard, hit.cause};
}

void Evidence::place_deaths(std::int64_t episode, std::span<const Kill> kills) {
  const std::vector<Zone>& zones = scenario->world_def.zones;
  places_hit_.clear();
  for (const Kill& kill : kills) {
    if (!kill.hit.on_player) continue;
    const Vec at = kill.hit.position;
    const int block = blocks.index(blocks.at(at));
    ++block_deaths[block];
    ++death_counts[death_group_of(kill.hit)];
    places_hit_.insert(places_hit_.end(), windows_of_block_[block].begin(),
                       windows_of_block_[block].end());
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
      if (zones[zone].contains(at)) places_hit_.push_back(static_cast<int>(windows.size() + zone));
    }
  }
  std::ranges::sort(places_hit_);
  for (auto place = places_hit_.begin(); place != places_hit_.end();) {
    const auto next = std::upper_bound(place, places_hit_.end(), *place);
    place_sums[*place].add(static_cast<double>(next - place), 1, episode);
    place = next;
  }
}

double Evidence::count_deaths(std::size_t index, std::span<const Kill> kills) {
  const Expectation& expected = expectations[index];
  const Measure measure = expected.metric.formula.count;
  double deaths = 0;
  SpawnDeaths spawn_deaths(*scenario);
  for (const Kill& kill : kills) {
    if (kill.hit.on_player != (measure != Measure::kills) ||
        (measure == Measure::spawn_deaths && !spawn_deaths.is_one(kill.tick, kill.hit.position)) ||
        !expected.counts(kill.hit))
      continue;
    ++deaths;
    ++expectation_deaths[index][death_group_of(kill.hit)];
  }
  return deaths;
}

}  // namespace peril
