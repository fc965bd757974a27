#include "sim/obstacle_counts.h"

#include <tuple>

namespace peril {

void HarmCounts::merge(const HarmCounts& other) {
  hits += other.hits;
  damage += other.damage;
  deaths += other.deaths;
  sightings += other.sightings;
  if (std::tie(other.episode, other.tick) < std::tie(episode, tick))
    std::tie(episode, tick) = std::tie(other.episode, other.tick);
}

void ObstacleCounts::merge(const ObstacleCounts& other) {
  for (const auto& [id, more] : other.tries) {
    TryCounts& sum = tries[id];
    for (const auto& [name, row] : kTryRows) {
      for (int group = 0; group < kGroups; ++group) (sum.*row)[group] += (more.*row)[group];
    }
  }
  for (const auto& [key, more] : other.harm) harm[key].merge(more);
  for (const auto& [key, more] : other.flights) flights[key] += more;
}

}  // namespace peril
