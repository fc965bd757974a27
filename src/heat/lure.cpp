#include "heat/lure.h"

#include <numbers>
#include <numeric>
#include <queue>

#include "core/portable_math.h"

namespace peril {
namespace {

// Pull is on a log scale, so that it still has a slope a thousand cells from the heat.
constexpr std::int32_t kFullPull = 2'000'000'000;
constexpr std::int32_t kPullPerCell = 256;
// A cell with half the heat draws as much as one this many cells farther off.
constexpr double kHalvingCells = 2;

// Time and deaths weigh the same, each as a share of its own total.
std::vector<double> shares_of_heat(const Heat& heat) {
  std::vector<double> shares(heat.frame.size());
  const Counts& time = heat.exposed_ticks.empty() ? heat.player_ticks : heat.exposed_ticks;
  for (const Counts* layer : {&time, &heat.player_deaths}) {
    const double total = std::accumulate(layer->begin(), layer->end(), 0.0);
    for (std::size_t i = 0; i < layer->size() && total > 0; ++i) {
      shares[i] += static_cast<double>((*layer)[i]) / total;
    }
  }
  return shares;
}

}  // namespace

Lure::Lure(const Heat& heat, const Grid& grid) : frame_(grid.frame()), pull_(frame_.size()) {
  const std::vector<double> shares = shares_of_heat(heat);
  std::priority_queue<std::pair<std::int32_t, int>> strongest;
  const auto raise = [&](Cell cell, std::int32_t pull) {
    if (!frame_.contains(cell) || grid.is(cell, kSolid) || pull <= pull_[frame_.index(cell)])
      return;
    pull_[frame_.index(cell)] = pull;
    strongest.emplace(pull, frame_.index(cell));
  };
  for (int index = 0; index < frame_.size(); ++index) {
    if (shares[index] <= 0) continue;
    const double halvings = -portable::log(shares[index]) / std::numbers::ln2;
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
