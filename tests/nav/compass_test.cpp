#include "nav/compass.h"

#include <gtest/gtest.h>

#include "support/grids.h"

namespace peril::test {
namespace {

// Few weights, so that many ways are equally good.
class Patchy final : public Tastes {
 public:
  explicit Patchy(int kinds) : kinds_(kinds) {}
  int weight(const Node& node) const override {
    return kPlainWeight * (1 + static_cast<int>(hashed(0, node.cell.x / 3, node.cell.y) % kinds_));
  }

 private:
  int kinds_;
};

TEST(Compass, LeaningTowardTheTravellerChangesNoCostAndNoEdge) {
  int ways_found = 0;
  for_all_seeds(300, [&](Random& random) {
    const Grid grid = random_grid(random, 24);
    const Legs legs{one_of<Fixed>(random, {1, 700, 4 * kPixel, 3000 * kPixel})};
    const Ways ways(Ground{grid, grid, legs, {kPixel / 4, kPixel / 4}});
    if (ways.size() == 0) return;
    const Patchy tastes(random.between(1, 3));
    Compass plain(ways, tastes);
    Compass leaning(ways, tastes);
    leaning.clear(random.below(ways.size()));
    for (int targets = random.between(1, 3); targets > 0; --targets) {
      const int node = random.below(ways.size());
      const Cost toll = one_of<Cost>(random, {0, 0, 500});
      plain.add_node(node, toll);
      leaning.add_node(node, toll);
    }
    for (int question = 0; question < 30; ++question) {
      const int node = random.below(ways.size());
      const Cost cost = plain.cost_from(node);
      const Cost limit = std::min(kNoWay, cost + random.between(-1, 1));
      ASSERT_EQ(leaning.cost_from(node, limit), cost <= limit ? cost : kNoWay);
      ASSERT_EQ(leaning.next_edge(node), plain.next_edge(node));
      ways_found += plain.next_edge(node) ? 1 : 0;
    }
  });
  EXPECT_GT(ways_found, 2000);
}

}  // namespace
}  // namespace peril::test
