#include "bot/bot_nav_data.h"

#include <bit>
#include <functional>
#include <numeric>

#include "collision/sight.h"
#include "nav/leap_targets.h"
#include "nav/nav_graph.h"
#include "world/navigation.h"

namespace peril {
namespace {

// A stride is as far as the player walks in this time, or its own width if that is more.
constexpr double kStrideSeconds = 0.25;
constexpr int kLookoutStrides = 3;

NavConfig player_nav_config(const WorldDef& world_def, const ActorDef& player,
                            const CharacterDef& character, const std::vector<GoalStep>& goal) {
  const GridLayout& layout = world_def.grid.layout();
  std::vector<BoxIndex::Item> areas =
      boxes_of(world_def, [](const Prop& prop) { return prop.is_collectable(); });
  auto count = static_cast<int>(world_def.props.size());
  for (const GoalStep& step : goal) {
    for (const Box& box : step.zone.boxes) areas.push_back({box, count});
    ++count;
  }
  NavConfig config = nav_config_of(world_def, character, player.half);
  add_moving_things(world_def, config);
  config.areas = BoxIndex(layout, std::move(areas));
  config.area_count = count;
  return config;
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

BotNavData::BotNavData(const WorldDef& world_def, const ActorDef& player,
                       const CharacterDef& character, const std::vector<GoalStep>& goal)
    : graph_(player_nav_config(world_def, player, character, goal)),
      props_(static_cast<int>(world_def.props.size())),
      timed_hazards_(
          world_def.grid.layout(),
          boxes_of(world_def,
                   [](const Prop& prop) { return prop.is_timed_hazard() && prop.path.empty(); })),
      regions_(find_regions(graph_, true)) {
  int worst = world_def.grid.has(kHazard) ? world_def.hazard_damage : 0;
  for (const Prop& prop : world_def.props) {
    if (always_hurts(prop)) worst = std::max(worst, prop.damage);
    if (prop.is_timed_hazard()) longest_cycle_ = std::max(longest_cycle_, prop.on + prop.off);
  }
  can_take_harm_ = (player.health > worst && player.grace > 0) ||
                   (!character.falls && character.dash.unhurt_ticks > 0);
  find_moving_things(world_def);
  stride_ = std::max(2 * player.half.x,
                     rounded(kStrideSeconds * world_def.tick_rate * graph_.pace(false).speed));
  if (character.falls && character.jump_speed > 0) {
    const LegReach jump(graph_, {.press = Leg::Press::jump}, {});
    jump_height_ = jump.rise();
    full_jump_hold_ = jump.full_hold();
  }
  if (character.falls) rooms_ = find_regions(graph_, false);
  find_what_is_in_reach();
  find_lookouts();
}

void BotNavData::find_moving_things(const WorldDef& world_def) {
  std::vector<BoxIndex::Item> tracks;
  for (const int index : world_def.moving_hazards) {
    const Prop& hazard = world_def.props[index];
    if (hazard.damage > 0) tracks.push_back({hazard.path.sweep_of(bounds_of(hazard.boxes)), index});
  }
  hazard_tracks_ = BoxIndex(world_def.grid.layout(), std::move(tracks));
  for (const Prop& prop : world_def.props)
    longest_cycle_ = std::max(longest_cycle_, prop.path.period() + prop.path.delay());
}

bool BotNavData::has_moving_things_in(const Box& box) const {
  return timed_hazards_.any_at(box) || hazard_tracks_.any_at(box) ||
         std::ranges::any_of(graph_.config().platforms, [&](const MovingPlatform& platform) {
           return platform.sweep.overlaps(box);
         });
}

Cell BotNavData::cells_in(int strides) const {
  const Vec cell = graph_.layout().cell_size();
  return {(strides * stride_ + cell.x - 1) / cell.x, (strides * stride_ + cell.y - 1) / cell.y};
}

Cell BotNavData::lookout_reach() const { return cells_in(kLookoutStrides); }

int BotNavData::resting_place_by(int node) const {
  if (!graph_.config().character.falls || graph_.floor_of(node).is_ladder) return node;
  const Floor& floor = graph_.floor_of(node);
  const auto [low, high] = floor.bounds;
  const Fixed inset = std::min(kLookoutStrides * stride_, (high.x - low.x) / 2);
  return graph_.nearest_node_on(
      floor, std::clamp(graph_.node(node).position.x, low.x + inset, high.x - inset));
}

void BotNavData::find_what_is_in_reach() {
  const int regions = regions_.empty() ? 0 : std::ranges::max(regions_) + 1;
  in_reach_.assign(regions + 1, AreaSet(area_count()));
  for (int area = 0; area < area_count(); ++area) {
    for (const Edge& touch : graph_.touches(area)) {
      if (!touch.hurts) in_reach_[regions_[touch.from]].add(area);
    }
  }
  if (graph_.is_undirected()) return;
  std::vector<int> nodes(graph_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::ranges::stable_sort(nodes, std::greater(), [&](int node) { return regions_[node]; });
  for (const int node : nodes) {
    graph_.for_each_edge_from(node, [&](const Edge& edge) {
      if (!edge.hurts && regions_[edge.to] != regions_[node])
        in_reach_[regions_[node]].add(in_reach(edge.to));
    });
  }
}

int BotNavData::lost_by(const Edge& touch, int area, int from, const AreaSet& needed) const {
  const AreaSet& before = in_reach(from);
  const AreaSet& after = in_reach(touch.to);
  if (&before == &after) return 0;
  const bool counts_itself = needed.has(area) && before.has(area) && !after.has(area);
  return needed.count_lost(before, after) - (counts_itself ? 1 : 0);
}

void BotNavData::find_lookouts() {
  std::vector<bool> is_seen(graph_.size());
  // Open ground is taken first, since nobody looks for anything with their nose to a wall.
  for (const bool beside_wall : {false, true}) {
    for (int index = 0; index < graph_.size(); ++index) {
      const Node& node = graph_.node(index);
      if (is_seen[index] || graph_.is_on_platform(index) || node.is_beside_wall != beside_wall ||
          node.hurts || timed_hazards_.any_at(Box::around(node.position, graph_.config().half)))
        continue;
      lookouts_.push_back(index);
      graph_.for_each_node_near(node.position, lookout_reach(), [&](int other) {
        is_seen[other] = is_seen[other] || (regions_[other] == regions_[index] &&
                                            line_is_clear(graph_.config().shut, node.position,
                                                          graph_.node(other).position));
      });
    }
  }
}

}  // namespace peril
