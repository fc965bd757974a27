#include "core/random.h"

#include <map>
#include <mutex>

#include "core/portable_math.h"

namespace peril {

Odds::Odds(Fraction chance) {
  if (chance < kWhole)
    rolls_per_log = 1 / portable::log(static_cast<double>(kWhole - chance) / kWhole);
}

std::int32_t Odds::wait_for(std::uint64_t draw) const {
  const double uniform =
      (static_cast<double>(static_cast<std::int64_t>(draw >> 12U)) + 0.5) * 0x1p-52;
  return 1 + static_cast<std::int32_t>(portable::log(uniform) * rolls_per_log);
}

// The wait falls as the draw rises, apart from the logarithm's error, which the margin covers.
TabledOdds::TabledOdds(Fraction chance) : odds_(chance), waits_(std::size_t{1} << kTopBits) {
  constexpr std::uint64_t kMargin = std::uint64_t{1} << (kLowBits - 8);
  for (std::uint64_t top = 1; top + 1 < waits_.size(); ++top) {
    const std::int32_t wait = odds_.wait_for((top << kLowBits) - kMargin);
    if (wait <= UINT8_MAX && wait == odds_.wait_for(((top + 1) << kLowBits) + kMargin))
      waits_[top] = static_cast<std::uint8_t>(wait);
  }
}

std::shared_ptr<const TabledOdds> tabled_odds(Fraction chance) {
  // MinGW frees a thread_local before it runs its destructor, so the threads share one table.
  static std::mutex mutex;
  static std::map<Fraction, std::weak_ptr<const TabledOdds>> known;
  const std::lock_guard lock(mutex);
  std::shared_ptr<const TabledOdds> odds = known[chance].lock();
  if (!odds) known[chance] = odds = std::make_shared<TabledOdds>(chance);
  return odds;
}

}  // namespace peril
