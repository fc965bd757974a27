#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "core/random.h"
#include "heat/heat.h"
#include "heat/influence_map.h"
#include "sim/tally.h"

namespace peril::test {
namespace {

int any(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

Grid grid_of(int width, int height, const std::vector<Terrain>& cells) {
  return {{GridAxis(0, 10, width), GridAxis(0, 10, height)}, cells};
}

RC_GTEST_PROP(Tally, MergesTheSameInAnyOrderAndGrouping, ()) {
  const Tally none{Heat(grid_of(2, 1, {0, 0}), 30)};
  Random random(any(0, 1'000'000));
  Tally whole = none;
  std::vector<Tally> parts(any(1, 8), none);
  for (int episode = 0; episode < 20; ++episode) {
    Tally& part = parts[random.below(static_cast<int>(parts.size()))];
    Measures measures;
    for (std::int64_t& value : measures.values) value = random.below(1'000'000);
    const std::uint64_t hash = random.next();
    const HeatLayer& layer = kHeatLayers.at(random.below(kHeatLayers.size()));
    for (Tally* tally : {&whole, &part}) {
      tally->moments.add(measures);
      tally->digest += hash;
      (tally->heat.*layer.counts)[episode % 2] += episode;
    }
  }
  while (parts.size() > 1) {
    const Tally last = parts.back();
    parts.pop_back();
    parts[random.below(static_cast<int>(parts.size()))].merge(last);
  }
  RC_ASSERT(parts.front() == whole);
}

RC_GTEST_PROP(Trail, CountsWhatEachTickWould, ()) {
  const GridLayout layout{GridAxis(-20, any(1, 12), any(1, 9)), GridAxis(7, any(1, 12), any(1, 9))};
  // Whole pixels land on the edges of cells, where a slip by one would show.
  const int unit = any(0, 1) == 0 ? 1 : kPixel;
  const auto length = [&](int low, int high) {
    return any(low * kPixel / unit, high * kPixel / unit) * unit;
  };
  for (int trial = 0; trial < 30; ++trial) {
    const Vec last{length(-40, 110), length(-20, 130)};
    const Fixed speed = trial % 3 == 0 ? length(-30, 30) : length(-3, 3);
    const Vec step = trial % 2 == 0 ? Vec{speed, 0} : Vec{0, speed};
    const Tick ticks = any(0, 60);
    Counts expected(layout.size());
    for (int back = 0; back < ticks; ++back)
      ++expected[layout.nearest_index(last - Vec{step.x * back, step.y * back})];
    Counts counts(layout.size());
    count_trail(counts, layout, last, step, ticks);
    RC_ASSERT(counts == expected);
  }
}

// Steps along open cells from one of them, or -1 where there is no way.
std::vector<int> steps_from(int start, const Grid& grid) {
  const GridLayout& layout = grid.layout();
  std::vector<int> steps(layout.size(), -1);
  std::vector<int> queue{start};
  steps[start] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
      const Cell next = layout.cell_at(queue[i]) + step;
      if (grid.is(next, kSolid) || steps[layout.index(next)] >= 0) continue;
      steps[layout.index(next)] = steps[queue[i]] + 1;
      queue.push_back(layout.index(next));
    }
  }
  return steps;
}

RC_GTEST_PROP(AttractionField, FadesAlongOpenGroundAndNeverCrossesAWall, ()) {
  std::vector<Terrain> cells(36);
  for (Terrain& cell : cells) cell = any(0, 2) == 0 ? kSolid : 0;
  const int hot = any(0, 35);
  cells[hot] = 0;
  const Grid grid = grid_of(6, 6, cells);
  std::vector<Fraction> heat(36);
  heat[hot] = 5;
  const AttractionField attraction(heat, grid);
  const std::vector<int> steps = steps_from(hot, grid);
  const auto pull = [&](int index) {
    return attraction.at(grid.layout().box(grid.layout().cell_at(index)).centre());
  };
  for (int a = 0; a < 36; ++a) {
    RC_ASSERT((pull(a) > 0) == (steps[a] >= 0));
    for (int b = 0; b < 36; ++b) {
      if (steps[a] >= 0 && steps[a] < steps[b]) RC_ASSERT(pull(a) > pull(b));
    }
  }
}

TEST(AttractionField, NothingPullsWithoutHeatOnOpenGround) {
  const Grid grid = grid_of(2, 1, {0, kSolid});
  std::vector<Fraction> heat(2);
  EXPECT_EQ(AttractionField().at({}), 0);
  EXPECT_EQ(AttractionField(heat, grid).at({}), 0);
  heat[1] = 9;
  EXPECT_EQ(AttractionField(heat, grid).at({}), 0);
}

}  // namespace
}  // namespace peril::test
