#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/text.h"
#include "support/files.h"
#include "support/game.h"
#include "support/grids.h"
#include "support/plain.h"

namespace peril::test {
namespace {

// Writes scenarios whose charts are mostly of the nodes that the shortcuts know.
class Author {
 public:
  // A quiet author leaves out most of what would keep its enemies from being fast-forwarded.
  Author(Random& random, bool is_quiet)
      : random_(&random), is_quiet_(is_quiet), is_side_view_(random.below(3) == 0) {}

  std::string scenario() {
    const std::string layer = fmt::format(
        R"({{"duration": {}, "tick_rate": {}, "screen": [90, 60], "brains": {{"a": {}, "b": {}, "child": {}}},
             "enemies": [{}, {}, {}]}})",
        pick({"40", "400"}), pick({"2", "30"}), any_chart(!is_quiet_), any_chart(!is_quiet_),
        any_chart(false), any_enemy('x'), any_enemy('y'), any_enemy('z'));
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
    if (is_side_view_) {
      for (char& cell : cells.back()) cell = pick({"#", "#", "#", "#", "#", "=", "."}).front();
    }
    for (const char sign : std::string_view("PPxyz")) {
      while (!put(sign)) continue;
    }
    for (const char sign : pick({"", "###", "######^", "##^^^=|"})) put(sign);
    return rows(cells, is_side_view_ ? "side" : "top");
  }

  std::string any_player() {
    return player(fmt::format(
        R"("bot": "{}", "speed": {}, "lives": 20, "health": {}, "grace": {}, "attack": {})",
        pick({"random", "random", "random", "idle"}), pick({"0", "3", "25"}), pick({"1", "3"}),
        pick({"0", "12"}),
        is_quiet_ ? "null" : pick({"null", R"({"reach": 40})", R"({"reach": 150, "speed": 9})"})));
  }

  std::string any_enemy(char letter) {
    return fmt::format(
        R"({{"id": "{0}", "at": "name={0}", "brain": "{1}", "team": "{2}", "size": {3},
             "health": {4}, "hurts_on_touch": {5}, "hurt_by_hazards": {6}, "flies": {7},
             "projectile": {8}{9}}})",
        letter, pick({"a", "a", "b", "b", "walker", is_quiet_ ? "guard" : "snowballer"}),
        random_->below(8) == 0 ? pick({"player", "wild"}) : "enemy", pick({"8", "20", "30"}),
        pick({"1", "3"}), pick({"true", "true", "false"}),
        pick({is_quiet_ ? "false" : "true", "false"}), (random_->below(4) == 0) == is_side_view_,
        random_->below(12) == 0, pick({"", "", any_body()}));
  }

  std::string any_body() {
    return pick({R"(, "wakes_within": 0)", R"(, "wakes_within": 45)", R"(, "ignores_walls": true)",
                 R"(, "movement": {"acceleration": 1, "drag": 0.2})",
                 R"(, "movement": {"speed": 4})", R"(, "knockback": {"speed": 6})",
                 R"(, "leash": [0, 0, 400, 300])"});
  }

  std::string condition(int depth) {
    if (is_side_view_ && random_->below(4) == 0)
      return pick({R"("on_ground")", fmt::format(R"({{"ground_ahead": {}}})", speed())});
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
    if (random_->below(12) == 0) return note();
    if (random_->below(3) > 0) return pick({R"({"turn": [90, -90]})", R"({"turn": 180})", step()});
    if (may_spawn && random_->below(4) == 0)
      return R"({"if": {"not": {"has_spawned": 3}}, "do": {"spawn": "child"}})";
    if (is_quiet_ && random_->below(8) > 0) return note();
    return pick({R"({"turn": 45})", R"({"face": "down"})", R"({"harmful": false})", R"("harmful")",
                 R"({"set": {"var": "pace", "to": 0, "up_to": 6}})", R"({"strike": 20})",
                 R"({"shoot": {"speed": 8, "target": "foe", "lead": 1}})", R"("vanish")",
                 R"({"teleport": "@start"})", R"({"chase": {"speed": 3, "target": "friend"}})"});
  }

  std::string step() { return fmt::format(R"({{"step": {}}})", speed()); }

  std::string note() {
    return pick({R"({"set": "count"})", R"({"set": {"var": "count", "to": 0}})", R"("heal")",
                 R"({"set": {"var": "count", "to": 0, "up_to": 1}})", R"({"add": "count"})",
                 R"({"set": {"var": "count", "to": 2}})", R"({"signal": "hey"})",
                 R"({"start_timer": {"timer": "rest", "for": 15}})",
                 R"({"set": {"var": "range", "to": 90}})"});
  }

  std::string watch() {
    const std::string range = pick({"30", "70", "150", R"("$range")"});
    return pick({fmt::format(R"({{"sees_player": {{"range": {}, "view": 100}}}})", range),
                 fmt::format(R"({{"sees": {}}})", range), fmt::format(R"({{"near": {}}})", range),
                 fmt::format(R"({{"not": {{"near": {}}}}})", range),
                 R"({"near": {"within": 40, "target": "@start"}})", R"({"health_below": 0.9})",
                 R"({"health_below": {"share": 0.9, "target": "player"}})", R"("was_hurt")",
                 R"({"at_least": "count"})", R"({"at_most": "count"})", R"({"after": 12})",
                 fmt::format(R"({{"in_state": {}}})", state()), R"({"chance": 3})",
                 R"({"heard": "hey"})", R"({"exists": "signal"})", R"({"ready": "rest"})",
                 R"({"every": 20})", R"({"can_step": 5})", R"({"touches": "player"})"});
  }

  std::string watchful_rules() {
    Lines list(random_->between(1, 6));
    for (std::string& item : list) {
      const std::string test = watch();
      const std::string effect = note();
      const std::string more =
          pick({R"("goto": )" + state(), R"("stop": true)", R"("else": )" + note()});
      item = fmt::format(R"({{"if": {}, "do": {}, {}}})", test, effect, more);
    }
    return "[" + joined(list, ", ") + "]";
  }

  std::string rule(bool may_spawn) {
    const std::string test = condition(2);
    const std::string effect = action(may_spawn);
    switch (random_->below(6)) {
      case 0: return step();
      case 1: return fmt::format(R"({{"if": {}, "goto": {}}})", test, state());
      case 2: return fmt::format(R"({{"if": {}, "do": {}, "goto": {}}})", test, effect, state());
      case 3: return fmt::format(R"({{"if": {}, "do": {}, "stop": true}})", test, effect);
      case 4: return fmt::format(R"({{"if": {}, "do": {}}})", test, effect);
      default: return fmt::format(R"({{"if": {}, "do": {}, "else": {}}})", test, step(), effect);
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
        R"({{"vars": {{"pace": {{"type": "speed", "default": 3}}, "odds": "5 %",
                      "count": 0, "rest": {{"type": "timer"}},
                      "range": {{"type": "length", "default": 20}}}}, {}
             "body": {{"hurts_on_touch": true, "flies": true}}, "always": {},
             "states": {{"p": {}, "q": {}, "r": {}}}}})",
        pick({"", R"("on_death": "r",)"}),
        random_->below(3) == 0 ? watchful_rules() : some_rules(1, may_spawn), any_state(),
        any_state(), any_state());
  }

  Random* random_;
  bool is_quiet_;
  bool is_side_view_;
};

// For how many ticks the first enemy takes each shortcut, in the first episode.
struct Taken {
  int fast_forwards = 0;
  int without_contact = 0;
  int fused = 0;
  int cached = 0;
  int on_a_floor = 0;
  int watching = 0;
  int woken = 0;

  void count(const Scenario& scenario) {
    Events ignored;
    Episode episode(scenario, ignored);
    bool was_asleep = false;
    for (episode.start(1, 0); !episode.over(); episode.step()) {
      const FastForward& skip = episode.state().shortcuts.fast_forwards[1];
      fast_forwards += skip.is_on() ? 1 : 0;
      without_contact += skip.no_contact_until > episode.world().tick() ? 1 : 0;
      fused += skip.is_on() && skip.can_fuse ? 1 : 0;
      const Actor& enemy = episode.world().actor(1);
      on_a_floor += skip.is_on() && enemy.falls && skip.speed > 0 ? 1 : 0;
      watching += skip.is_on() && skip.squared_range ? 1 : 0;
      woken += std::exchange(was_asleep, enemy.is_asleep) && !enemy.is_asleep ? 1 : 0;
      cached += episode.state().shortcuts.caches[1].state != kNoState ? 1 : 0;
    }
  }
};

TEST(Shortcuts, ChangeNoCountAndNoKillOfAnyChartOnAnyLevel) {
  Taken taken;
  for_all_seeds(2500, [&](Random& random) {
    const std::string json = Author(random, random.below(2) == 0).scenario();
    SCOPED_TRACE(json);
    const Scenario scenario = load(json).scenario;
    expect_same_as_plain(scenario, 4);
    taken.count(scenario);
  });
  EXPECT_GT(taken.fast_forwards, 10'000);
  EXPECT_GT(taken.cached, 10'000);
  EXPECT_GT(taken.on_a_floor, 1000);
  EXPECT_GT(taken.watching, 1000);
  EXPECT_GT(taken.woken, 20);
  EXPECT_GT(taken.fused, 2000);
  EXPECT_GT(taken.without_contact, 2000);
}

TEST(Shortcuts, ChangeNothingInAShippedScenarioWithOrWithoutHeat) {
  for (const Path& file : shipped_scenarios()) {
    for (const Lines& settings :
         {Lines{}, {"player.bot=seeker"}, {"player.bot=random", "player.attack=null"}}) {
      SCOPED_TRACE(file.string() + " " + joined(settings, " "));
      Scenario scenario = load_scenario(file, settings).scenario;
      expect_same_as_plain(scenario, 10);
      teach(scenario, play(scenario, {2, 20}).tally.heat);
      expect_same_as_plain(scenario, 10);
    }
  }
}

TEST(Shortcuts, ASpentProjectileDoesNotActAgain) {
  const std::string missile = chart(R"({"body": {"projectile": true, "hurts_on_touch": true},
      "states": {"s": [{"if": {"touches": "player"}, "do": {"blast": 40}}, {"step": 5}]}})");
  const Scenario scenario = load(hall({missile, player(R"("health": 2)")})).scenario;
  expect_same_as_plain(scenario, 1);
  EXPECT_EQ(played(scenario, 1).tally.moments.sums[Measure::damage], 1);
}

TEST(Shortcuts, ARuleDoesNotSeeTheNoteThatALaterSenseLeavesInTheSameTick) {
  const Scenario scenario = load(hall({R"({"brains": {
      "caller": {"states": {"s": [{"if": {"after": 10}, "do": {"signal": "x"}}]}},
      "hearer": {"vars": {"n": 0}, "states": {"s": {"waits": true}, "go": [{"blast": 500}]},
                 "always": [{"if": {"exists": "signal"}, "goto": "go"},
                            {"if": {"heard": "x"}, "do": {"set": "n"}}]}},
      "enemies": [{"brain": "caller", "at": [45, 45]}, {"brain": "hearer", "at": [105, 165]}]})"}))
                                .scenario;
  EXPECT_EQ(played(scenario, 1).kills.at(0).tick, 13);
}

TEST(Shortcuts, HoldForWalkersOfAnySizeOnALeashOrBehindADoor) {
  for_all_seeds(100, [&](Random& random) {
    const std::string walker =
        enemy("walker",
              fmt::format(R"("size": [{}, {}], "leash": {}, "params": {{"speed": {}}})",
                          random.between(5, 100), random.between(5, 100),
                          one_of<std::string>(random, {"null", R"("pen")"}), random.between(1, 9)));
    const std::string more = R"({"duration": 600, "zones": {"pen": [30, 60, 390, 210],
        "gate": [240, 120, 30, 60], "lever": [270, 90, 120, 150]}})";
    const std::string door = props(R"({"id": "lever", "type": "switch", "at": "lever"},
        {"type": "door", "at": "gate", "needs": "lever"})");
    expect_same_as_plain(
        load(hall({more, door, walker, player(R"("bot": "random", "lives": 50)")})).scenario, 3);
  });
}

TEST(Shortcuts, AnEnemyThatWaitsOnADoorFallsWhenItOpens) {
  const std::string waiter =
      R"({"duration": 200, "brains": {"b": {"states": {"s": {"waits": true}}}},
      "enemies": [{"brain": "b", "at": "name=e"}]})";
  const std::string door = props(R"({"id": "lever", "type": "switch", "at": "name=s"},
      {"type": "door", "at": "name=d", "needs": "lever"})");
  const Scenario scenario =
      load(hall({rows({"P.s#.e.", "#####d#"}, "side"), waiter, door, player(R"("bot": "random")")}))
          .scenario;
  expect_same_as_plain(scenario, 10);
  EXPECT_FALSE(played(scenario, 10).kills.empty());
}

TEST(Shortcuts, HoldForTheStudysEnemiesOnAnyGround) {
  const std::string game = project("scenarios/games/mario-study.json").generic_string();
  for_all_seeds(40, [&](Random& random) {
    constexpr int kColumns = 60;
    Lines cells(8, std::string(kColumns, '-'));
    cells.back().assign(kColumns, 'X');
    for (int x = 6; x < kColumns - 3; x += random.between(1, 4)) {
      const int pick = random.below(12);
      const int row = pick < 2 ? 7 : random.between(5, 6);
      cells[row][x] = std::string_view("--X%ggkrryKB")[pick];
    }
    const std::string json =
        fmt::format(R"({{"extends": ["{}"], "duration": 900, "map": {{"rows": ["{}"]}}}})", game,
                    joined(cells, R"(", ")"));
    SCOPED_TRACE(json);
    expect_same_as_plain(load(json).scenario, 3);
  });
}

// Plays on from a copy of the state in another simulator, with the inputs that the bot gave.
void expect_copies_play_on_alike(const Scenario& scenario, Random& random) {
  Events ignored;
  Episode episode(scenario, ignored);
  std::vector<Input> inputs;
  std::vector<GameState> copies;
  for (episode.start(1, 0); !episode.over(); inputs.push_back(episode.step())) {
    if (inputs.empty() || random.below(std::ssize(inputs) < 200 ? 20 : 200) == 0)
      copies.push_back(episode.state());
  }
  const auto summary_of = [](const GameState& state) {
    std::vector<std::uint64_t> facts{hash_combine(0, state.world.tick, state.world.outcome,
                                                  state.world.player.deaths,
                                                  state.world.prop_changes)};
    for (const Slot slot : state.world.order) {
      const Actor& actor = state.world.actors[slot];
      Random luck =
          slot == kPlayer ? state.world.player.start_random : state.charts.instances[slot].random;
      facts.push_back(hash_combine(actor.key, actor.position().x, actor.position().y, actor.facing,
                                   actor.health, actor.state, actor.is_new ? 0 : luck.next()));
    }
    return facts;
  };
  // The copies take turns tick by tick, so nothing of one may linger in the simulator.
  Simulator other(scenario);
  for (bool is_playing = true; std::exchange(is_playing, false);) {
    for (GameState& copy : copies) {
      if (copy.world.outcome != Outcome::playing) continue;
      other.step(copy, inputs.at(copy.world.tick), ignored);
      is_playing = true;
    }
  }
  for (const GameState& copy : copies) ASSERT_EQ(summary_of(copy), summary_of(episode.state()));
}

TEST(GameState, ACopyTakenAtAnyTickPlaysOnToTheSameEnd) {
  for_all_seeds(300, [](Random& random) {
    const std::string json = Author(random, random.below(2) == 0).scenario();
    SCOPED_TRACE(json);
    expect_copies_play_on_alike(load(json).scenario, random);
  });
  Random random(1);
  for (const Path& file : shipped_scenarios()) {
    SCOPED_TRACE(file.string());
    Scenario scenario = load_scenario(file, {"player.bot=seeker", "learning.live=true"}).scenario;
    teach(scenario, play(scenario, {2, 10}).tally.heat);
    expect_copies_play_on_alike(scenario, random);
  }
}

TEST(GameState, ItsTablesFollowTheScenario) {
  const Scenario scenario = load(hall({enemy("snowballer")})).scenario;
  Events ignored;
  Episode episode(scenario, ignored);
  episode.start(1, 0);
  episode.play_to_end();
  EXPECT_GT(episode.state().world.actors.size(), 2);
  EXPECT_LT(episode.state().world.actors.capacity(), 20);
  EXPECT_LT(episode.state().charts.instances.size(), 20);
}

}  // namespace
}  // namespace peril::test
