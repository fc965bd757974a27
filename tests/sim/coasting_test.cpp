#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/text.h"
#include "support/game.h"
#include "support/grids.h"

namespace peril::test {
namespace {

// Writes scenarios whose charts are mostly of the pieces that can be foreseen.
class Author {
 public:
  explicit Author(Random& random) : random_(&random) {}

  std::string scenario() {
    const std::string layer = fmt::format(
        R"({{"duration": {}, "tick_rate": {}, "brains": {{"a": {}, "b": {}, "child": {}}},
             "enemies": [{}, {}, {}]}})",
        pick({"40", "400"}), pick({"2", "30"}), any_chart(true), any_chart(true), any_chart(false),
        any_enemy('x'), any_enemy('y'), any_enemy('z'));
    return hall({level(), layer, any_player()});
  }

 private:
  std::string pick(std::initializer_list<std::string> items) { return one_of(*random_, items); }
  std::string speed() { return pick({"0", "0.7", "2", "2", "5", "37", R"("$pace")"}); }
  std::string state() { return pick({R"("p")", R"("q")", R"("r")"}); }

  std::string level() {
    Lines cells(random_->between(3, 8), std::string(random_->between(4, 14), '.'));
    const auto put = [&](char sign) {
      char& cell = cells[random_->below(static_cast<int>(cells.size()))]
                        [random_->below(static_cast<int>(cells[0].size()))];
      return cell == '.' && (cell = sign) != 0;
    };
    for (const char sign : std::string_view("PPxyz")) {
      while (!put(sign)) continue;
    }
    for (const char sign : pick({"", "###", "######^", "##^^^=|"})) put(sign);
    return rows(cells, pick({"top", "top", "top", "side"}));
  }

  std::string any_player() {
    return player(fmt::format(
        R"("bot": "random", "speed": {}, "lives": 20, "health": {}, "grace": {}, "attack": {})",
        pick({"0", "3", "25"}), pick({"1", "3"}), pick({"0", "12"}),
        pick({"null", R"({"reach": 40})", R"({"reach": 150, "speed": 9})"})));
  }

  std::string any_enemy(char letter) {
    return fmt::format(
        R"({{"id": "{0}", "at": "name={0}", "brain": "{1}", "team": "{2}", "size": {3},
             "health": {4}, "hurts_on_touch": {5}, "hurt_by_hazards": {6}, "flies": {7}}})",
        letter, pick({"a", "a", "b", "b", "walker", "snowballer"}),
        random_->below(8) == 0 ? pick({"player", "wild"}) : "enemy", pick({"8", "20", "30"}),
        pick({"1", "3"}), pick({"true", "true", "false"}), pick({"true", "false"}),
        pick({"true", "true", "false"}));
  }

  std::string condition(int depth) {
    switch (random_->below(depth > 0 ? 8 : 5)) {
      case 0:
      case 1: return fmt::format(R"({{"can_step": {}}})", speed());
      case 2: return fmt::format(R"({{"after": {}}})", pick({"0", "1", "2", "9", "50"}));
      case 3:
        return fmt::format(R"({{"chance": {}}})", pick({"0", "2", "10", "100", R"("$odds")"}));
      case 4: return pick({R"({"chance": 4})", R"({"after": 25})", R"("bumped")", R"("was_hurt")"});
      case 5: return fmt::format(R"({{"not": {}}})", condition(depth - 1));
      case 6: return fmt::format("[{}, {}]", condition(depth - 1), condition(depth - 1));
      default: return fmt::format(R"({{"any": [{}, {}]}})", condition(depth - 1), condition(0));
    }
  }

  std::string action(bool may_spawn) {
    if (random_->below(3) > 0) return pick({R"({"turn": [90, -90]})", R"({"turn": 180})", step()});
    if (may_spawn && random_->below(4) == 0)
      return R"({"if": {"not": {"has_spawned": 3}}, "do": {"spawn": "child"}})";
    return pick({R"({"turn": 45})", R"({"face": "down"})", R"({"harmful": false})", R"("harmful")",
                 R"({"set": {"var": "pace", "to": 0, "up_to": 6}})", R"({"strike": 20})",
                 R"({"shoot": {"speed": 8, "target": "foe", "lead": 1}})", R"("vanish")",
                 R"({"teleport": "@start"})", R"({"chase": {"speed": 3, "target": "friend"}})"});
  }

  std::string step() { return fmt::format(R"({{"step": {}}})", speed()); }

  std::string rule(bool may_spawn) {
    const std::string test = condition(2);
    const std::string deed = action(may_spawn);
    switch (random_->below(6)) {
      case 0: return step();
      case 1: return fmt::format(R"({{"if": {}, "goto": {}}})", test, state());
      case 2: return fmt::format(R"({{"if": {}, "do": {}, "goto": {}}})", test, deed, state());
      case 3: return fmt::format(R"({{"if": {}, "do": {}, "stop": true}})", test, deed);
      case 4: return fmt::format(R"({{"if": {}, "do": {}}})", test, deed);
      default: return fmt::format(R"({{"if": {}, "do": {}, "else": {}}})", test, step(), deed);
    }
  }

  std::string some_rules(int most, bool may_spawn) {
    Lines list(random_->between(0, most));
    for (std::string& item : list) item = rule(may_spawn);
    return "[" + joined(list, ", ") + "]";
  }

  std::string any_chart(bool may_spawn) {
    const auto any_state = [&] {
      return fmt::format(R"({{"enter": [{}], "rules": {}}})", pick({"", "", action(may_spawn)}),
                         some_rules(3, may_spawn));
    };
    return fmt::format(
        R"({{"vars": {{"pace": {{"type": "speed", "default": 3}}, "odds": "5 %"}}, {}
             "body": {{"hurts_on_touch": true, "flies": true}}, "always": {},
             "states": {{"p": {}, "q": {}, "r": {}}}}})",
        pick({"", R"("on_death": "r",)"}), some_rules(1, may_spawn), any_state(), any_state(),
        any_state());
  }

  Random* random_;
};

Results played(const Scenario& scenario, bool coasts, int& coasting_ticks) {
  Episode episode(scenario);
  if (!coasts) episode.run_every_tick();
  std::vector<Kill> kills;
  for (int number = 0; number < 4; ++number) {
    for (episode.start(1, number); !episode.over();) {
      episode.step();
      kills.insert(kills.end(), episode.kills().begin(), episode.kills().end());
      coasting_ticks += episode.world().actor(1).coast_end > episode.world().tick() ? 1 : 0;
    }
  }
  return {episode.tally(), kills};
}

TEST(Coasting, ChangesNoCountAndNoKillOfAnyChartOnAnyLevel) {
  int with = 0;
  int without = 0;
  for_all_seeds(1000, [&](Random& random) {
    const std::string json = Author(random).scenario();
    SCOPED_TRACE(json);
    const Scenario scenario = load(json).scenario;
    const Results fast = played(scenario, true, with);
    const Results plain = played(scenario, false, without);
    ASSERT_EQ(described(scenario, fast.kills), described(scenario, plain.kills));
    for (const auto& [name, counts] : kHeatLayers)
      ASSERT_EQ(fast.tally.heat.*counts, plain.tally.heat.*counts) << name;
    ASSERT_EQ(fast.tally.census.ticks, plain.tally.census.ticks);
    ASSERT_TRUE(fast.tally.census == plain.tally.census);
    ASSERT_TRUE(fast.tally == plain.tally);
  });
  EXPECT_GT(with, 50'000);
  EXPECT_EQ(without, 0);
}

}  // namespace
}  // namespace peril::test
