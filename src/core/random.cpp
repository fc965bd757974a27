#include "core/random.h"

#include "core/portable_math.h"

namespace peril {

Odds::Odds(Share chance) : share(chance) {
  if (share < kWhole)
    rolls_per_log = 1 / portable::log(static_cast<double>(kWhole - share) / kWhole);
}

std::int32_t Random::rolls_until(const Odds& odds) {
  const double uniform =
      (static_cast<double>(static_cast<std::int64_t>(next() >> 12U)) + 0.5) * 0x1p-52;
  return 1 + static_cast<std::int32_t>(portable::log(uniform) * odds.rolls_per_log);
}

}  // namespace peril
