#include "bot/rollout_tree.h"

#include <gtest/gtest.h>

#include "support/grids.h"

namespace peril::test {
namespace {

// Stands in for a rollout. Each state is a number whose digits are the moves that led to it.
struct DigitRollouts {
  DigitRollouts(std::size_t capacity, std::size_t threats) : tree(capacity) {
    tree.root().state = {.encounter = {tree.reset(threats)}};
  }

  void play(const std::vector<int>& digits) {
    RolloutTree::Node* node = &tree.root();
    Cost expected = 0;
    for (const int digit : digits) {
      const RolloutMove move{{{digit, 0}}};
      RolloutTree::Node* parent = std::exchange(node, RolloutTree::find_child(*node, move));
      if (!node) {
        node = &tree.add_child(*parent, move);
        node->state.trap_risk = 10 * node->state.trap_risk + digit;
        for (ThreatState& threat : node->state.encounter.threats)
          threat.risk = 10 * threat.risk + digit;
        ++played;
      }
      ASSERT_EQ(parent->state.trap_risk, expected);
      expected = 10 * expected + digit;
      ASSERT_EQ(node->state.trap_risk, expected);
      for (const ThreatState& threat : node->state.encounter.threats)
        ASSERT_EQ(threat.risk, expected);
    }
  }

  RolloutTree tree;
  int played = 0;
};

TEST(RolloutTree, PlaysASharedStartOnce) {
  DigitRollouts rollouts(100, 2);
  rollouts.play({1, 1, 1, 2});
  rollouts.play({1, 1, 1, 3, 3});
  rollouts.play({1, 1, 1, 2});
  EXPECT_EQ(rollouts.played, 6);
}

TEST(RolloutTree, GivesEachRolloutItsOwnStatesHoweverOftenItFills) {
  for_all_seeds(200, [](Random& random) {
    DigitRollouts rollouts(random.between(1, 30), random.between(0, Threats::kMaxThreats));
    for (int count = 0; count < 30; ++count) {
      std::vector<int> digits(random.between(1, 15));
      for (int& digit : digits) digit = random.between(1, 2);
      rollouts.play(digits);
    }
  });
}

}  // namespace
}  // namespace peril::test
