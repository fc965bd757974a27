#include "heat/grouped_counts.h"

#include <limits>

#include "core/assert.h"

namespace peril {
namespace {

Tick first_tick_after(int period, int tick_rate) {
  return period + 1 < kPeriods ? kPeriodStarts[period + 1] * tick_rate + 1
                               : std::numeric_limits<Tick>::max();
}

}  // namespace

int period_of(Tick tick, int tick_rate) {
  int period = 0;
  while (tick >= first_tick_after(period, tick_rate)) ++period;
  return period;
}

GroupedCounts::GroupedCounts(int cells, std::size_t personas)
    : deaths(cells),
      damage(cells),
      sightings(cells),
      exposure(cells),
      periods(std::max<std::size_t>(1, personas), CellRows<std::int64_t, kPeriods>(cells)) {}

void GroupedCounts::add(std::span<const Stay> stays, Tick end, int group, int persona,
                        int tick_rate) {
  PERIL_ASSERT(group < kGroups && persona < std::ssize(periods));
  int period = 0;
  Tick period_end = first_tick_after(period, tick_rate);
  for (std::size_t i = 0; i < stays.size(); ++i) {
    auto [cell, first] = stays[i];
    if (cell < 0) continue;
    const Tick next = i + 1 < stays.size() ? stays[i + 1].first : end + 1;
    exposure.mutable_row(cell)[group] += next - first;
    auto& by_period = periods[persona].mutable_row(cell);
    for (; period_end < next; period_end = first_tick_after(++period, tick_rate)) {
      by_period[period] += std::max(0, period_end - first);
      first = std::max(first, period_end);
    }
    by_period[period] += next - first;
  }
}

void GroupedCounts::merge(const GroupedCounts& other) {
  deaths.merge(other.deaths);
  damage.merge(other.damage);
  sightings.merge(other.sightings);
  exposure.merge(other.exposure);
  for (std::size_t i = 0; i < periods.size(); ++i) periods[i].merge(other.periods[i]);
}

}  // namespace peril
