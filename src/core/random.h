#pragma once

#include <cstdint>

#include "core/geometry.h"
#include "core/hash.h"

namespace peril {

// A chance above 0, with the logarithm that drawing a wait from it needs.
struct Odds {
  explicit Odds(Share chance);

  Share share;
  double rolls_per_log = 0;
};

// A SplitMix64 stream. Each actor has its own, so retuning one leaves the others' luck alone.
class Random {
 public:
  Random() = default;
  explicit Random(std::uint64_t key) : state_(key) {}

  std::uint64_t next() { return scrambled(state_ += kGoldenStep); }

  // From 0 to `count` - 1.
  std::int32_t below(std::int32_t count) {
    return static_cast<std::int32_t>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }

  // From `low` to `high`, both included.
  std::int32_t between(std::int32_t low, std::int32_t high) { return low + below(high - low + 1); }

  bool chance(Share share) { return below(kWhole) < share; }

  // How many rolls it takes for one to come up, that one included. One draw so stands for a whole
  // run of rolls.
  std::int32_t rolls_until(const Odds& odds);

 private:
  std::uint64_t state_ = 0;
};

}  // namespace peril
