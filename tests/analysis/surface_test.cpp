#include <gtest/gtest.h>

#include "analysis/surface.h"

namespace peril::test {
namespace {

using enum Surface::Evidence;

TEST(Danger, IsDeathsForEachSecondExposedWhereEnoughIsKnown) {
  Heat heat;
  heat.tick_rate = 30;
  // Deadly, safe, never visited, barely visited, and visited only in grace.
  heat.player_deaths = {5, 0, 0, 1, 0};
  heat.player_ticks = {9000, 600, 0, 3, 9000};
  heat.exposed_ticks = {600, 600, 0, 3, 0};
  const Surface danger = danger_of(heat);
  EXPECT_EQ(danger.values, (std::vector<double>{0.25, 0, 0, 0, 0}));
  EXPECT_EQ(danger.evidence, (std::vector{enough, enough, none, thin, thin}));
}

TEST(Danger, IsKnownWhereManyDiedAtOnce) {
  Heat heat;
  heat.tick_rate = 30;
  heat.player_deaths = heat.player_ticks = heat.exposed_ticks = {60};
  EXPECT_EQ(danger_of(heat).values, std::vector<double>{30});
}

TEST(Surface, IsUnknownOnlyWhereNothingWasSeen) {
  const Surface surface = surface_of({4, 0, 0}, {0, 1, 0}, 0.5);
  EXPECT_EQ(surface.values, (std::vector<double>{2, 0, 0}));
  EXPECT_EQ(surface.evidence, (std::vector{enough, enough, none}));
}

}  // namespace
}  // namespace peril::test
