#include "sim/obstacle.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"

namespace peril {
namespace {

// The best take-off for a jump is looked for this far to each side of its aim.
constexpr int kTakeoffCells = 3;

class Inquiry {
 public:
  Inquiry(const Scenario& scenario, const Course& course, const Spread& spread,
          const std::vector<int>& seeds)
      : scenario_(&scenario),
        course_(&course),
        ways_(&course.ways()),
        spread_(&spread),
        seeds_(&seeds) {}

  std::string explain(int area) {
    const Spread open = spread_with({course_->can_take_harm(), true});
    if (const Edge* touch = open.touch_of(area)) {
      if (const int door = first_lock(open.way_to(*touch)); door != kNowhere)
        return explain_door(area, door);
    }
    const Spread reckless = spread_with({true, true});
    if (const Edge* touch = reckless.touch_of(area)) {
      for (const Edge* edge : reckless.way_to(*touch)) {
        if (edge->hurts)
          return fmt::format("every way to {} crosses a deadly hazard, as from {}", name_of(area),
                             place_of(edge->from));
      }
    }
    if (reckless.touch_of(area, true))
      return name_of(area) + " can be touched only in a fall out of the map";
    return explain_ground(area, reckless);
  }

 private:
  Spread spread_with(Spread::Terms terms) const {
    return {*scenario_, *course_, *seeds_, spread_->had(), terms};
  }
  std::string place_of(int node) const { return place_text(ways_->node(node).position); }
  bool is_thing(int area) const { return area < course_->area_of_step(0); }

  const std::vector<Box>& boxes_of(int area) const {
    return is_thing(area) ? scenario_->stage.things[area].boxes
                          : scenario_->goal[area - course_->area_of_step(0)].zone.boxes;
  }

  std::string name_of(int area) const {
    const Word name = is_thing(area) ? scenario_->stage.things[area].name
                                     : scenario_->goal[area - course_->area_of_step(0)].subject;
    if (boxes_of(area).empty()) return in_quotes(scenario_->text(name));
    return fmt::format("{} at {}", in_quotes(scenario_->text(name)),
                       place_text(boxes_of(area).front().centre()));
  }

  std::string tiles(std::int64_t length, Fixed tile) const {
    return fmt::format("{:.1f} tiles", std::max(0.1, static_cast<double>(length) / tile));
  }

  int first_lock(const std::vector<const Edge*>& way) const {
    for (const Edge* edge : way) {
      const Gate& gate = ways_->gates()[edge->gate];
      for (const int door : gate.doors) {
        if (!gate.wants_shut && !spread_->is_open(door)) return door;
      }
    }
    return kNowhere;
  }

  std::string explain_door(int area, int door) {
    const std::string behind =
        fmt::format("{} is behind the door {}", name_of(area), name_of(door));
    if (!doors_met_.insert(door).second) return behind + ", so these doors lock one another";
    const Thing& lock = scenario_->stage.things[door];
    std::vector<int> openers = lock.needs;
    std::ranges::copy(lock.switches, std::back_inserter(openers));
    const int opener =
        *std::ranges::find_if(openers, [&](int thing) { return !spread_->had()[thing]; });
    if (spread_with({true, true}).touch_of(opener) &&
        !spread_with({true, true, door}).touch_of(opener)) {
      return opener == area
                 ? fmt::format("{} is behind its own door, {}", name_of(area), name_of(door))
                 : fmt::format("{}, and {} is behind its own door", behind, name_of(opener));
    }
    return fmt::format("{}, which waits for {}; {}", behind,
                       in_quotes(scenario_->text(scenario_->stage.things[opener].name)),
                       explain(opener));
  }

  // Whatever it takes.
  std::vector<int> nodes_that_lead_to(int area) const {
    std::vector<int> nodes;
    std::vector<bool> is_in(ways_->size());
    const auto add = [&](int node) {
      if (!is_in[node]) nodes.push_back(node);
      is_in[node] = true;
    };
    for (const Edge& touch : ways_->touches(area)) add(touch.from);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows as it goes.
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      for (const Edge& edge : ways_->edges_into(nodes[next])) add(edge.from);
    }
    return nodes;
  }

  // The two ends of the shortest way through open cells from the area's side to the player's.
  struct Breach {
    int from = kNowhere;  // A node that the player can get to.
    int to = kNowhere;    // One that leads to the area, or none for the area itself.
  };

  Breach find_breach(int area, const Spread& spread) const {
    const Grid& grid = ways_->ground().open;
    const Frame& frame = grid.frame();
    std::vector<int> reached(frame.size(), kNowhere);
    for (int node = 0; node < ways_->size(); ++node) {
      if (spread.has_node(node)) reached[frame.nearest_index(ways_->node(node).position)] = node;
    }
    std::vector<bool> seen(frame.size());
    std::vector<std::pair<Cell, int>> waiting;
    const auto add = [&](Cell cell, int source) {
      if (!frame.contains(cell) || grid.is(cell, kSolid) || seen[frame.index(cell)]) return;
      seen[frame.index(cell)] = true;
      waiting.emplace_back(cell, source);
    };
    for (const int node : nodes_that_lead_to(area))
      add(frame.nearest_cell(ways_->node(node).position), node);
    for (const Box& box : boxes_of(area)) add(frame.nearest_cell(box.centre()), kNowhere);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows as it goes.
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const auto [cell, source] = waiting[next];
      if (reached[frame.index(cell)] != kNowhere) return {reached[frame.index(cell)], source};
      for (int move = 0; move < kStraightMoves; ++move) add(cell + kMoves[move], source);
    }
    return {};
  }

  std::string explain_ground(int area, const Spread& spread) const {
    const Grid& grid = ways_->ground().open;
    const Box map{grid.frame().origin(), {grid.frame().columns.end(), grid.frame().rows.end()}};
    const std::vector<Box>& boxes = boxes_of(area);
    if (std::ranges::none_of(boxes, [&](const Box& box) { return box.overlaps(map); }))
      return name_of(area) + " is nowhere on the map";
    const Breach breach = find_breach(area, spread);
    if (breach.from == kNowhere) {
      const bool is_buried = grid.is(grid.frame().nearest_cell(boxes.front().centre()), kSolid);
      return name_of(area) + (is_buried ? " is inside a wall" : " is walled off from the player");
    }
    if (ways_->ground().legs.speed == 0) return "the player has no speed";
    if (ways_->ground().legs.falls) {
      if (std::string cause = explain_leap(area, spread, breach); !cause.empty()) return cause;
    }
    const Vec half = ways_->ground().half;
    return fmt::format("the way on from {} to {} is too tight for a player of {} by {} px",
                       place_of(breach.from), name_of(area), thousandths(2L * half.x),
                       thousandths(2L * half.y));
  }

  std::string explain_leap(int area, const Spread& spread, Breach breach) const {
    const Ground& ground = ways_->ground();
    const Vec cell = ways_->frame().cell_size();
    const Box& box = boxes_of(area).front();
    // A ledge has to be reached with the feet, and the area itself only with the head.
    const Vec aim = breach.to != kNowhere ? ways_->node(breach.to).position
                                          : Vec{box.centre().x, box.high.y + ground.half.y};
    int takeoff = breach.from;
    const int rows = std::abs(ways_->node(takeoff).position.y - aim.y) / cell.y;
    ways_->for_each_node_near(aim, {kTakeoffCells, rows}, [&](int node) {
      const Fixed y = ways_->node(node).position.y;
      if (spread.has_node(node) && y > aim.y && y < ways_->node(takeoff).position.y) takeoff = node;
    });
    const Vec from = ways_->node(takeoff).position;
    const bool is_at_area = breach.to == kNowhere || Box::around(aim, ground.half).overlaps(box);
    const std::string what = is_at_area ? name_of(area)
                                        : fmt::format("the ledge at {} on the way to {}",
                                                      place_text(aim), name_of(area));
    const std::int64_t short_by =
        from.y - aim.y - jump_height(ground.legs.jump_speed, ground.legs.gravity);
    if (short_by > 0)
      return fmt::format("{} is {} above the highest jump, from {}", what, tiles(short_by, cell.y),
                         place_text(from));
    const Fixed gap = std::abs(aim.x - from.x) - cell.x;
    if (gap < 2 * cell.x) return {};
    return fmt::format("{} is across a gap of {} from {}, and no jump gets there", what,
                       tiles(gap, cell.x), place_text(from));
  }

  const Scenario* scenario_;
  const Course* course_;
  const Ways* ways_;
  const Spread* spread_;
  const std::vector<int>* seeds_;
  std::set<int> doors_met_;
};

}  // namespace

std::string place_text(Vec position) {
  return fmt::format("({}, {})", rounded(to_pixels(position.x)), rounded(to_pixels(position.y)));
}

std::string obstacle_to(const Scenario& scenario, const Course& course, const Spread& spread,
                        const std::vector<int>& seeds, int area) {
  return Inquiry(scenario, course, spread, seeds).explain(area);
}

}  // namespace peril
