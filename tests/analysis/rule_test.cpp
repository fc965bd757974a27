#include <gmock/gmock.h>

#include "analysis/rule.h"
#include "core/text.h"
#include "files/json/json.h"
#include "store/rule_file.h"
#include "support/files.h"
#include "support/planted.h"

namespace peril::test {
namespace {

using testing::HasSubstr;

FeatureSet bit_of(std::string_view name) { return feature_bit(index_named(kFeatures, name)); }

// Danger is `effect` times as high beside patrols along some rows, which differ with the seed.
Planted patrolled(double effect, std::uint64_t seed) {
  const std::vector<std::string> room(24, std::string(24, '.'));
  const auto row_of = [&](int y) { return (y + static_cast<int>(seed)) % 11; };
  std::vector<Plant> plants = everywhere(room, {.visits = 0.3, .danger = 0.02});
  for (Plant& plant : plants) plant.danger *= row_of(plant.cell.y) <= 2 ? effect : 1;
  Random random(seed);
  Planted planted(room, plants, 300, random);
  for (const Plant& plant : plants) {
    if (row_of(plant.cell.y) == 1) planted.level_info.patrols.push_back(planted.index(plant.cell));
  }
  planted.level_info.player_starts = {0};
  return planted;
}

Rule fitted(double effect, std::initializer_list<std::uint64_t> seeds) {
  RuleFitter fitter;
  for (const std::uint64_t seed : seeds) {
    const Planted planted = patrolled(effect, seed);
    fitter.add_level(planted.level_info, planted.danger());
  }
  return fitter.fit();
}

TEST(Rule, FindsAPlantedEffectAndScoresItOnWhatWasLeftOut) {
  for (const Rule& rule : {fitted(5, {3}), fitted(5, {3, 4, 5})}) {
    ASSERT_EQ(rule.terms.size(), 1);
    EXPECT_EQ(kFeatures[rule.terms[0].feature].name, "patrol_1");
    EXPECT_LT(rule.terms[0].effect.low, 5);
    EXPECT_GT(rule.terms[0].effect.high.value(), 5);
    EXPECT_GT(rule.terms[0].effect.low, 4);
    EXPECT_GT(rule.score.value, 0.7);
    EXPECT_LT(rule.geometry_score.value, 0.1);
    EXPECT_THAT(rule.sentence(),
                HasSubstr(rule.levels > 1 ? "Tested on levels" : "Tested on regions"));
  }
}

TEST(Rule, SaysSoWhereThereIsNone) {
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    EXPECT_THAT(fitted(1, {seed}).sentence(), HasSubstr("no general rule")) << seed;
  EXPECT_THAT(RuleFitter().fit().sentence(), HasSubstr("too few"));
}

TEST(Rule, IsSavedAndThenAppliesToALevelThatWasNeverPlayed) {
  const Scratch folder;
  const Rule rule = read_rule(folder.write("rule.json", pretty_json(json_of(fitted(5, {3})))));
  const Planted other = patrolled(1, 7);
  const std::vector<double> danger = predicted_danger(rule, other.level_info).values;
  EXPECT_NEAR(danger[other.index({9, 5})] / danger[other.index({9, 10})], 4.5, 0.6);
  EXPECT_THAT(refusal_of([&] {
                read_rule(folder.write(
                    "bad.json", R"({"kind": "peril rule", "effects": {"patrol": {"value": 2}}})"));
              }),
              HasSubstr("unknown feature \"patrol\""));
}

TEST(Features, TellOpenGroundChokepointsAndDeadEnds) {
  std::vector<std::string> rows(9, ".........#.........#####");
  rows[4] = ".......................#";
  Random random(1);
  const Planted planted(rows, {}, 0, random);
  const std::vector<FeatureSet> found =
      features_of(planted.level_info, {planted.index({4, 4}), planted.index({9, 4}),
                                       planted.index({22, 4}), planted.index({0, 4})});
  EXPECT_EQ(found[0], bit_of("open"));
  EXPECT_EQ(found[1], bit_of("chokepoint") | bit_of("cover"));
  EXPECT_EQ(found[2], bit_of("dead_end") | bit_of("cover"));
  EXPECT_EQ(found[3], bit_of("cover"));
}

}  // namespace
}  // namespace peril::test
