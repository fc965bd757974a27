#pragma once

#include <cstdint>
#include <vector>

#include "heat/heat.h"

namespace peril {

// A value for each cell, with how well it is known.
struct Surface {
  enum class Evidence : std::uint8_t { none, thin, enough };
  std::vector<double> values;
  std::vector<Evidence> evidence;
};

// Under both of these, one death more or less would decide a cell's danger. The second is for the
// deadliest cells, where nobody lives long.
constexpr double kLeastExposureSeconds = 10;
constexpr std::int64_t kLeastDeaths = 10;

// `counts` times `factor`. A cell is unknown where both `counts` and `presence` are zero.
Surface surface_of(const Counts& counts, const Counts& presence, double factor = 1);

// The player's deaths for each second exposed.
Surface danger_of(const Heat& heat);

}  // namespace peril
