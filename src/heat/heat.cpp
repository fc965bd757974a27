#include "heat/heat.h"

namespace peril {

Heat::Heat(const Grid& grid, int ticks_per_second)
    : frame(grid.frame()), tick_rate(ticks_per_second), walls(grid.rows(kSolid)) {
  for (const HeatLayer& layer : kHeatLayers) (this->*layer.counts).resize(frame.size());
}

void Heat::merge(const Heat& other) {
  for (const HeatLayer& layer : kHeatLayers) add_counts(this->*layer.counts, other.*layer.counts);
}

void add_counts(Counts& sum, const Counts& more) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += more[i];
}

}  // namespace peril
