#include <gmock/gmock.h>

#include "support/generated.h"
#include "support/grids.h"
#include "support/scenarios.h"

namespace peril::test {
namespace {

constexpr int kLevels = 200;
constexpr int kEpisodes = 100;

void expect_each_is_won(std::string (*generate)(Random&)) {
  for_all_seeds(kLevels, [&](Random& random) {
    const std::string json = generate(random);
    const LoadedScenario loaded = load(json);
    EXPECT_THAT(loaded.warnings, testing::IsEmpty()) << json;
    const Measures sums = play(loaded.scenario, {1, kEpisodes}).tally.moments.sums;
    EXPECT_GE(sums[Measure::won], kEpisodes * 99 / 100) << json;
    EXPECT_EQ(sums[Measure::stuck], 0) << json;
  });
}

TEST(GeneratedLevels, ASkilledSeekerWinsEveryDungeon) { expect_each_is_won(generated_dungeon); }

TEST(GeneratedLevels, ASkilledSeekerWinsEveryClimb) { expect_each_is_won(generated_climb); }

}  // namespace
}  // namespace peril::test
