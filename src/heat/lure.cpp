#include "heat/lure.h"

#include <numbers>
#include <queue>

#include "core/portable_math.h"

namespace peril {
namespace {

// Pull is on a log scale, so that it still has a slope a thousand cells from the heat.
constexpr std::int32_t kFullPull = 2'000'000'000;
constexpr std::int32_t kPullPerCell = 256;
// A cell with half the heat draws as much as one this many cells farther off.
constexpr double kHalvingCells = 2;

}  // namespace

Lure::Lure(std::span<const Share> heat, const Grid& grid)
    : frame_(grid.frame()), pull_(frame_.size()) {
  std::priority_queue<std::pair<std::int32_t, int>> strongest;
  const auto raise = [&](Cell cell, std::int32_t pull) {
    if (!frame_.contains(cell) || grid.is(cell, kSolid) || pull <= pull_[frame_.index(cell)])
      return;
    pull_[frame_.index(cell)] = pull;
    strongest.emplace(pull, frame_.index(cell));
  };
  for (int index = 0; index < frame_.size(); ++index) {
    if (heat[index] <= 0) continue;
    const double halvings =
        portable::log(static_cast<double>(kWhole) / heat[index]) / std::numbers::ln2;
    raise(frame_.cell_at(index), kFullPull - rounded(halvings * kHalvingCells * kPullPerCell));
  }
  while (!strongest.empty()) {
    const auto [pull, index] = strongest.top();
    strongest.pop();
    if (pull < pull_[index]) continue;
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
      raise(frame_.cell_at(index) + step, pull - kPullPerCell);
    }
  }
}

}  // namespace peril
