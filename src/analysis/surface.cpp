#include "analysis/surface.h"

namespace peril {

using Evidence = Surface::Evidence;

Surface surface_of(const Counts& counts, const Counts& presence, double factor) {
  Surface surface;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    surface.values.push_back(static_cast<double>(counts[i]) * factor);
    surface.evidence.push_back(counts[i] + presence[i] > 0 ? Evidence::enough : Evidence::none);
  }
  return surface;
}

Surface danger_of(const Heat& heat) {
  Surface surface = surface_of(heat.player_deaths, heat.player_ticks);
  for (std::size_t i = 0; i < surface.values.size(); ++i) {
    const double seconds = static_cast<double>(heat.exposed_ticks[i]) / heat.tick_rate;
    if (seconds >= kLeastExposureSeconds ||
        (seconds > 0 && heat.player_deaths[i] >= kLeastDeaths)) {
      surface.values[i] /= seconds;
    } else if (surface.evidence[i] != Evidence::none) {
      surface.values[i] = 0;
      surface.evidence[i] = Evidence::thin;
    }
  }
  return surface;
}

}  // namespace peril
