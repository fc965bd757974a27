#include "validate/explain.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/text.h"
#include "validate/move_limits.h"

namespace peril {
namespace {

// The best take-off for a jump is sought this far to each side of its target.
constexpr int kTakeoffCells = 3;
// A stretch that a walk would cross in less than this time is not called a gap.
constexpr double kLeastGapSeconds = 0.4;
// A rise that cannot be made counts as this many times a gap of the same length.
constexpr int kClimbCost = 3;

class ObstacleExplainer {
 public:
  ObstacleExplainer(const Scenario& scenario, const BotNavData& nav_data,
                    const ReachableSet& reachable, const std::vector<int>& seeds)
      : scenario_(&scenario),
        nav_data_(&nav_data),
        graph_(&nav_data.graph()),
        reachable_(&reachable),
        seeds_(&seeds) {}

  std::string explain(int area) {
    const ReachableSet open = reachable_with({nav_data_->can_take_harm(), true});
    if (const int door = first_lock(ShortestWays(open).path_to(area)); door != kNowhere)
      return explain_door(area, door);
    const ReachableSet ignoring_harm = reachable_with({true, true});
    for (const Edge& edge : ShortestWays(ignoring_harm).path_to(area)) {
      if (edge.hurts)
        return fmt::format("every route that it knows to {} crosses a deadly hazard, as from {}",
                           name_of(area), place_of(edge.from));
    }
    if (ignoring_harm.can_touch(area, true))
      return "it can touch " + name_of(area) + " only in a fall out of the map";
    return explain_ground(area, ignoring_harm);
  }

 private:
  ReachableSet reachable_with(ReachableSet::Options options) const {
    return {*scenario_, *nav_data_, *seeds_, reachable_->collected(), options};
  }
  std::string place_of(int node) const { return place_text(graph_->node(node).position); }
  bool is_prop(int area) const { return area < nav_data_->area_of_step(0); }

  const std::vector<Box>& boxes_of(int area) const {
    return is_prop(area) ? scenario_->world_def.props[area].boxes
                         : scenario_->goal[area - nav_data_->area_of_step(0)].zone.boxes;
  }

  std::string name_of(int area) const {
    const StringId name = is_prop(area)
                              ? scenario_->world_def.props[area].name
                              : scenario_->goal[area - nav_data_->area_of_step(0)].subject;
    if (boxes_of(area).empty()) return in_quotes(scenario_->text(name));
    return fmt::format("{} at {}", in_quotes(scenario_->text(name)),
                       place_text(boxes_of(area).front().centre()));
  }

  std::string tiles(std::int64_t length, Fixed tile) const {
    return fmt::format("{:.1f} tiles", std::max(0.1, static_cast<double>(length) / tile));
  }

  int first_lock(const std::vector<Edge>& path) const {
    for (const Edge& edge : path) {
      const DoorCondition& door_condition = graph_->door_conditions()[edge.door_condition];
      for (const int door : door_condition.doors) {
        if (!door_condition.wants_shut && !reachable_->is_open(door)) return door;
      }
    }
    return kNowhere;
  }

  std::string explain_door(int area, int door) {
    const std::string behind =
        fmt::format("{} is behind the door {}", name_of(area), name_of(door));
    if (!visited_doors_.insert(door).second) return behind + ", so these doors lock one another";
    const Prop& lock = scenario_->world_def.props[door];
    std::vector<int> openers = lock.needs;
    std::ranges::copy(lock.switches, std::back_inserter(openers));
    const int opener =
        *std::ranges::find_if(openers, [&](int prop) { return !reachable_->collected()[prop]; });
    if (reachable_with({true, true}).can_touch(opener) &&
        !reachable_with({true, true, door}).can_touch(opener)) {
      return opener == area
                 ? fmt::format("{} is behind its own door, {}", name_of(area), name_of(door))
                 : fmt::format("{}, and {} is behind its own door", behind, name_of(opener));
    }
    return fmt::format("{}, which waits for {}; {}", behind,
                       in_quotes(scenario_->text(scenario_->world_def.props[opener].name)),
                       explain(opener));
  }

  // A stretch of open cells that the player cannot cross.
  struct Gap {
    int from = kNowhere;        // The player can reach this node.
    int to = kNowhere;          // The way goes on from this node; kNowhere means the area itself.
    std::optional<Cell> floor;  // The player would have to drop through this one-way floor.
    std::optional<Cell> pit;    // It would have to cross this pit.
  };

  // Finds the way to the area that has the least of such stretches, and returns the first of them.
  // It searches back from the area. An edge of the graph is free, and an open cell is not.
  Gap find_gap(int area, const ReachableSet& reachable) const {
    const Grid& grid = graph_->config().open;
    const GridLayout& layout = grid.layout();
    std::multimap<int, int> nodes_at;
    for (int node = 0; node < graph_->size(); ++node)
      nodes_at.emplace(layout.nearest_index(graph_->node(node).position), node);
    std::vector<bool> is_settled(layout.size());
    std::multimap<std::int64_t, std::pair<Cell, Gap>> frontier;
    const auto add = [&](std::int64_t cost, Cell cell, Gap gap) {
      if (layout.contains(cell) && !is_settled[layout.index(cell)] &&
          (!grid.is(cell, kSolid) || grid.is(cell, kPit) || nodes_at.contains(layout.index(cell))))
        frontier.emplace(cost, std::pair(cell, gap));
    };
    const auto add_node = [&](std::int64_t cost, int node) {
      add(cost, layout.nearest_cell(graph_->node(node).position), {.to = node});
    };
    for (const Edge& touch : graph_->touches(area)) add_node(0, touch.from);
    for (const Box& box : boxes_of(area)) add(0, layout.nearest_cell(box.centre()), {});
    while (!frontier.empty()) {
      const auto next = frontier.extract(frontier.begin());
      auto [cell, gap] = next.mapped();
      if (is_settled[layout.index(cell)]) continue;
      is_settled[layout.index(cell)] = true;
      if (const auto here = nodes_at.find(layout.index(cell)); here != nodes_at.end()) {
        if (reachable.has_node(here->second)) return {here->second, gap.to, gap.floor, gap.pit};
        gap = {.to = here->second};
        graph_->for_each_edge_into(here->second,
                                   [&](const Edge& edge) { add_node(next.key(), edge.from); });
      }
      for (const Cell move : std::span(kMoves).first(kStraightMoves)) {
        const bool leaves_floor = move.y < 0 && grid.is(cell, kOneWay) && !grid.is(cell, kLadder);
        add(next.key() + cost_of_open_cell(move), cell + move,
            {.to = gap.to,
             .floor = leaves_floor ? cell : gap.floor,
             .pit = grid.is(cell, kPit) ? cell : gap.pit});
      }
    }
    return {};
  }

  // `move` is backward, so a move down stands for a climb.
  std::int64_t cost_of_open_cell(Cell move) const {
    const Vec cell = graph_->layout().cell_size();
    const bool climbs = move.y > 0 && graph_->config().character.falls;
    return move.x != 0 ? cell.x : cell.y * std::int64_t{climbs ? kClimbCost : 1};
  }

  std::string explain_ground(int area, const ReachableSet& reachable) const {
    const Grid& grid = graph_->config().open;
    const Box map = grid.layout().bounds();
    const std::vector<Box>& boxes = boxes_of(area);
    if (std::ranges::none_of(boxes, [&](const Box& box) { return box.overlaps(map); }))
      return name_of(area) + " is nowhere on the map";
    const Gap gap_ends = find_gap(area, reachable);
    if (gap_ends.from == kNowhere) {
      const bool is_in_wall = grid.is(grid.layout().nearest_cell(boxes.front().centre()), kSolid);
      return name_of(area) + (is_in_wall ? " is inside a wall" : " is walled off from the player");
    }
    if (graph_->config().character.speed == 0) return "the player has no speed";
    if (gap_ends.pit) {
      return fmt::format("{} is walled off by the pit or water at {}", name_of(area),
                         place_text(grid.layout().box(*gap_ends.pit).centre()));
    }
    if (graph_->config().character.falls) {
      if (gap_ends.floor && graph_->config().character.drop_through == DropThrough::never) {
        return fmt::format(
            R"({} lies under the one-way floor at {}, and the player has no "drop_through")",
            name_of(area), place_text(grid.layout().box(*gap_ends.floor).centre()));
      }
      if (std::string cause = explain_link(area, reachable, gap_ends); !cause.empty()) return cause;
    }
    const Vec half = graph_->config().half;
    return fmt::format("the way on from {} to {} is too tight for a player of {} by {} px",
                       place_of(gap_ends.from), name_of(area),
                       thousandths(std::int64_t{2} * half.x),
                       thousandths(std::int64_t{2} * half.y));
  }

  std::string explain_link(int area, const ReachableSet& reachable, Gap gap_ends) const {
    const NavConfig& config = graph_->config();
    const Vec cell = graph_->layout().cell_size();
    const Box& box = boxes_of(area).front();
    // A ledge has to be reached with the feet, and the area itself only with the head.
    const Vec aim = gap_ends.to != kNowhere ? graph_->node(gap_ends.to).position
                                            : Vec{box.centre().x, box.high.y + config.half.y};
    int takeoff = gap_ends.from;
    const int rows = std::abs(graph_->node(takeoff).position.y - aim.y) / cell.y;
    graph_->for_each_node_near(aim, {kTakeoffCells, rows}, [&](int node) {
      const Fixed y = graph_->node(node).position.y;
      if (reachable.has_node(node) && y > aim.y && y < graph_->node(takeoff).position.y)
        takeoff = node;
    });
    const Vec from = graph_->node(takeoff).position;
    const bool is_at_area = gap_ends.to == kNowhere || Box::around(aim, config.half).overlaps(box);
    const std::string what = is_at_area ? name_of(area)
                                        : fmt::format("the ledge at {} on the way to {}",
                                                      place_text(aim), name_of(area));
    Fixed highest = 0;
    for (const JumpLimits& jump :
         move_limits(config.character, config.half, config.tick_rate).jumps)
      highest = std::max(highest, jump.highest_ledge);
    const Fixed short_by = from.y - aim.y - highest;
    if (short_by > 0)
      return fmt::format("{} is {} above the highest jump, from {}", what, tiles(short_by, cell.y),
                         place_text(from));
    const Fixed gap = std::abs(aim.x - from.x) - cell.x;
    if (gap <
        std::max(2 * config.half.x, graph_->pace(false).speed * config.ticks_in(kLeastGapSeconds)))
      return {};
    const Box between = Box::around(from, config.half).joined(Box::around(aim, config.half));
    if (from.y == aim.y && !config.open.fits(between)) return {};
    const Box overhead{{between.low.x, between.low.y - highest}, {between.high.x, between.low.y}};
    const bool has_ceiling = highest > 0 && !config.open.fits(overhead);
    return fmt::format("{} is across a gap of {} from {}, and it knows no jump that gets there{}",
                       what, tiles(gap, cell.x), place_text(from),
                       has_ceiling ? " under the ceiling" : "");
  }

  const Scenario* scenario_;
  const BotNavData* nav_data_;
  const NavGraph* graph_;
  const ReachableSet* reachable_;
  const std::vector<int>* seeds_;
  std::set<int> visited_doors_;
};

}  // namespace

std::string place_text(Vec position) {
  return fmt::format("({}, {})", whole_pixels(position.x), whole_pixels(position.y));
}

std::string explain_obstacle(const Scenario& scenario, const BotNavData& nav_data,
                             const ReachableSet& reachable, const std::vector<int>& seeds,
                             int area) {
  return ObstacleExplainer(scenario, nav_data, reachable, seeds).explain(area);
}

}  // namespace peril
