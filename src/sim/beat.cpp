#include "sim/beat.h"

#include <deque>

namespace peril {
namespace {

bool beat_together(const Thing* a, const Thing* b) {
  return a && b && a->on == b->on && a->off == b->off && a->offset == b->offset;
}

// Half of a walk is spent on the trap at each of its ends.
Cost stay_after(Cost so_far, Cost half, const Thing* left, const Thing* entered) {
  if (half > 0 && beat_together(left, entered)) return so_far + 2 * half;
  return entered ? half : 0;
}

// For each node, a timed hazard there that would kill, or null.
std::vector<const Thing*> deadly_traps(const Scenario& scenario, const Course& course) {
  const Ways& ways = course.ways();
  const Build& player = scenario.player.build;
  std::vector<const Thing*> traps(ways.size());
  for (int node = 0; node < ways.size(); ++node) {
    course.timed_hazards().for_each_at(Box::around(ways.node(node).position, ways.ground().half),
                                       [&](int index) {
                                         const Thing& trap = scenario.stage.things[index];
                                         if (trap.damage >= player.health) traps[node] = &trap;
                                       });
  }
  return traps;
}

}  // namespace

// It errs on the player's side: a leap counts as off the trap, and traps that beat apart as safe
// ground for one another.
Crossings::Crossings(const Scenario& scenario, const Course& course, const Spread& spread,
                     const std::vector<int>& seeds)
    : ways_(&course.ways()), spread_(&spread) {
  if (course.longest_cycle() == 0) return;
  const Ways& ways = course.ways();
  const std::vector<const Thing*> traps = deadly_traps(scenario, course);
  stays_.assign(ways.size(), kNoWay);
  for (const int seed : seeds) stays_[seed] = 0;
  for (std::deque<int> waiting(seeds.begin(), seeds.end()); !waiting.empty(); waiting.pop_front()) {
    const int from = waiting.front();
    ways.for_each_edge_from(from, [&](const Edge& edge) {
      if (!spread.allows(edge)) return;
      const Cost half = edge.leap < 0 || ways.leap(edge).is_plain ? edge.cost / 2 : 0;
      if (traps[from] && stays_[from] + half > traps[from]->off * kCostPerTick) {
        culprit_ = traps[from];
        return;
      }
      const Cost stay = stay_after(stays_[from], half, traps[from], traps[edge.to]);
      if (stay >= stays_[edge.to]) return;
      stays_[edge.to] = stay;
      waiting.push_back(edge.to);
    });
  }
}

const Thing* Crossings::trap_before(int area) const {
  const auto is_made = [&](const Edge& touch) {
    return stays_[touch.from] < kNoWay && spread_->allows(touch);
  };
  return !culprit_ || std::ranges::any_of(ways_->touches(area), is_made) ? nullptr : culprit_;
}

}  // namespace peril
