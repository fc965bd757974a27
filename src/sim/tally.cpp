#include "sim/tally.h"

namespace peril {

void Moments::add(const Measures& episode) {
  ++episodes;
  for (std::size_t a = 0; a < kMeasures; ++a) {
    sums.values[a] += episode.values[a];
    for (std::size_t b = 0; b < kMeasures; ++b)
      products[a].values[b] += episode.values[a] * episode.values[b];
  }
}

void Moments::merge(const Moments& other) {
  episodes += other.episodes;
  for (std::size_t a = 0; a < kMeasures; ++a) {
    sums.values[a] += other.sums.values[a];
    for (std::size_t b = 0; b < kMeasures; ++b)
      products[a].values[b] += other.products[a].values[b];
  }
}

void Tally::merge(const Tally& other) {
  heat.merge(other.heat);
  moments.merge(other.moments);
  digest += other.digest;
  census.merge(other.census);
  for (const auto& [kind, count] : other.kills) kills[kind] += count;
}

}  // namespace peril
