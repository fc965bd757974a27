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

// `counts` times `factor`. A cell is unknown where both `counts` and `presence` are zero.
Surface surface_of(const Counts& counts, const Counts& presence, double factor = 1);

}  // namespace peril
