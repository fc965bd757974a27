#include "core/random.h"

#include "core/portable_math.h"

namespace peril {

std::int32_t Random::rolls_until(Share share) {
  if (share >= kWhole) return 1;
  const double uniform = (static_cast<double>(next() >> 12U) + 0.5) * 0x1p-52;
  const double miss = static_cast<double>(kWhole - share) / kWhole;
  return 1 + static_cast<std::int32_t>(portable::log(uniform) / portable::log(miss));
}

}  // namespace peril
