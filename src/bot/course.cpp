#include "bot/course.h"

#include <bit>
#include <functional>
#include <numeric>

#include "nav/regions.h"
#include "nav/sight.h"

namespace peril {
namespace {

template <class Test>
std::vector<BoxIndex::Item> boxes_of(const Stage& stage, Test test) {
  std::vector<BoxIndex::Item> items;
  for (int index = 0; index < std::ssize(stage.things); ++index) {
    if (!test(stage.things[index])) continue;
    for (const Box& box : stage.things[index].boxes) items.push_back({box, index});
  }
  return items;
}

bool always_hurts(const Thing& thing) { return thing.damage > 0 && !thing.is_timed_hazard(); }

Ground ground_of(const Stage& stage, const Build& player, const Legs& legs,
                 const std::vector<GoalStep>& goal) {
  const Frame& frame = stage.grid.frame();
  std::vector<BoxIndex::Item> areas = boxes_of(stage, [](const Thing& thing) {
    return thing.type != Thing::Type::door && thing.type != Thing::Type::hazard;
  });
  auto count = static_cast<int>(stage.things.size());
  for (const GoalStep& step : goal) {
    for (const Box& box : step.zone.boxes) areas.push_back({box, count});
    ++count;
  }
  Ground ground{stage.grid, stage.open_grid(), legs, player.half, stage.tick_rate};
  ground.doors = stage.door_index;
  ground.hazards = BoxIndex(frame, boxes_of(stage, always_hurts));
  ground.harmful = stage.hazard_damage > 0 ? kHazard : 0;
  ground.areas = BoxIndex(frame, std::move(areas));
  ground.area_count = count;
  return ground;
}

}  // namespace

void AreaSet::add(const AreaSet& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
}

int AreaSet::count_lost(const AreaSet& before, const AreaSet& after) const {
  int count = 0;
  for (std::size_t i = 0; i < words_.size(); ++i)
    count += std::popcount(words_[i] & before.words_[i] & ~after.words_[i]);
  return count;
}

Course::Course(const Stage& stage, const Build& player, const Legs& legs,
               const std::vector<GoalStep>& goal)
    : ways_(ground_of(stage, player, legs, goal)),
      things_(static_cast<int>(stage.things.size())),
      timed_hazards_(stage.grid.frame(), boxes_of(stage, std::mem_fn(&Thing::is_timed_hazard))),
      regions_(find_regions(ways_, true)) {
  int worst = stage.grid.has(kHazard) ? stage.hazard_damage : 0;
  for (const Thing& thing : stage.things) {
    if (always_hurts(thing)) worst = std::max(worst, thing.damage);
    if (thing.is_timed_hazard()) longest_cycle_ = std::max(longest_cycle_, thing.on + thing.off);
  }
  can_take_harm_ = player.health > worst && player.grace > 0;
  if (legs.falls) rooms_ = find_regions(ways_, false);
  find_what_is_in_reach();
  find_lookouts();
}

void Course::find_what_is_in_reach() {
  const int regions = regions_.empty() ? 0 : std::ranges::max(regions_) + 1;
  in_reach_.assign(regions + 1, AreaSet(area_count()));
  for (int area = 0; area < area_count(); ++area) {
    for (const Edge& touch : ways_.touches(area)) {
      if (!touch.hurts) in_reach_[regions_[touch.from]].add(area);
    }
  }
  std::vector<int> nodes(ways_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::ranges::stable_sort(nodes, std::greater(), [&](int node) { return regions_[node]; });
  for (const int node : nodes) {
    ways_.for_each_edge_from(node, [&](const Edge& edge) {
      if (!edge.hurts && regions_[edge.to] != regions_[node])
        in_reach_[regions_[node]].add(in_reach(edge.to));
    });
  }
}

int Course::lost_by(const Edge& touch, int area, int from, const AreaSet& needed) const {
  const AreaSet& before = in_reach(from);
  const AreaSet& after = in_reach(touch.to);
  if (&before == &after) return 0;
  const bool counts_itself = needed.has(area) && before.has(area) && !after.has(area);
  return needed.count_lost(before, after) - (counts_itself ? 1 : 0);
}

void Course::find_lookouts() {
  std::vector<bool> is_seen(ways_.size());
  // Open ground is taken first, since nobody looks for anything with their nose to a wall.
  for (const bool beside_wall : {false, true}) {
    for (int index = 0; index < ways_.size(); ++index) {
      const Node& node = ways_.node(index);
      if (is_seen[index] || node.is_beside_wall != beside_wall || node.hurts ||
          timed_hazards_.any_at(Box::around(node.position, ways_.ground().half)))
        continue;
      lookouts_.push_back(index);
      ways_.for_each_node_near(node.position, {kLookoutCells, kLookoutCells}, [&](int other) {
        is_seen[other] = is_seen[other] || (regions_[other] == regions_[index] &&
                                            line_is_clear(ways_.ground().shut, node.position,
                                                          ways_.node(other).position));
      });
    }
  }
}

}  // namespace peril
