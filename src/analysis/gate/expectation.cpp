#include "analysis/gate/expectation.h"

namespace peril {

bool Expectation::counts(const Hit& death) const {
  if (cause != kNoString && death.cause != cause) return false;
  if (zone && !zone->contains(death.position)) return false;
  if (!death.on_player) return matches(death.victim.name);
  return matches(death.killer_kind()) || (death.by && matches(death.by->id.name));
}

std::vector<Metric> expectable_metrics(const Scenario& scenario) {
  std::vector<Metric> metrics = metrics_for(scenario);
  metrics.push_back({std::string(kDeathShare),
                     "Of all the player's deaths",
                     true,
                     {Measure::deaths, Measure::deaths}});
  for (const std::string_view name : {kEnemyStuckRate, kEnemyQuietRate})
    metrics.push_back({std::string(name), "Episodes, for the enemy that had most", true});
  return metrics;
}

bool is_of_deaths(const Formula& formula) {
  using enum Measure;
  const Measure count = formula.count;
  return count == deaths || count == caught || count == spawn_deaths || count == kills;
}

bool is_of_incidents(const Formula& formula) {
  using enum Measure;
  return formula.count == damage || formula.count == sightings || formula.count == spotted;
}

}  // namespace peril
