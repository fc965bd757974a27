#include "validate/walled_off.h"

#include <algorithm>
#include <vector>

#include "nav/clearance_grid.h"

namespace peril {
namespace {

// A player who comes back after a fall, or where a platform now stands, is put down some way off.
bool may_respawn_past_walls(const WorldDef& world) {
  const Respawn& respawn = world.player_rules.respawn;
  return (respawn.mode == Respawn::Mode::in_place &&
          respawn.after_fall != Respawn::AfterFall::last_ground) ||
         std::ranges::count(world.props, Prop::Type::platform, &Prop::type) > 0;
}

// The cells that no wall separates from a start or a checkpoint. In a side view they may include
// the open space above and below the map, which counts as one more row at each end.
class JoinedCells {
 public:
  explicit JoinedCells(const Scenario& scenario)
      : grid_(scenario.world_def.open_grid()),
        outer_rows_(scenario.world_def.is_side_view ? 1 : 0),
        is_joined_(grid_.layout().size() + 2 * outer_rows_ * grid_.layout().width()) {
    std::vector<Cell> frontier;
    frontier.reserve(scenario.player.starts.size());
    for (const Vec start : scenario.player.starts) frontier.push_back(cell_at(start));
    for (const Prop& prop : scenario.world_def.props) {
      if (prop.type == Prop::Type::checkpoint) frontier.push_back(cell_at(prop.position));
    }
    while (!frontier.empty()) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      is_joined_[index_of(cell)] = true;
      for (const Cell move : kMoves) {
        const Cell next = cell + move;
        if (is_wall(next) || is_joined_[index_of(next)]) continue;
        is_joined_[index_of(next)] = true;
        frontier.push_back(next);
      }
    }
  }

  // A box that only borders on a joined cell counts, since a block is hit from outside.
  bool touches(const Box& box) const {
    const Cell first = cell_at(box.low - Vec{1, 1});
    const Cell last = cell_at(box.high);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        if (is_joined_[index_of({x, y})]) return true;
      }
    }
    return false;
  }

 private:
  int index_of(Cell cell) const { return (cell.y + outer_rows_) * grid_.layout().width() + cell.x; }

  Cell cell_at(Vec point) const {
    const Box map = grid_.layout().bounds();
    Cell cell = grid_.layout().nearest_cell(point);
    if (point.y < map.low.y) cell.y -= outer_rows_;
    if (point.y >= map.high.y) cell.y += outer_rows_;
    return cell;
  }

  // A pit, or a cell that a shape fills only in part, is no proof of anything.
  bool is_wall(Cell cell) const {
    const GridLayout& layout = grid_.layout();
    if (layout.contains(cell)) return grid_.fills(cell, kSolid) && !grid_.is(cell, kPit);
    return cell.x < 0 || cell.x >= layout.width() || cell.y < -outer_rows_ ||
           cell.y >= layout.height() + outer_rows_;
  }

  Grid grid_;
  int outer_rows_;
  std::vector<bool> is_joined_;
};

}  // namespace

bool is_walled_off(const Scenario& scenario, const GoalStep& step) {
  // A foe behind a wall may still die, of a hazard or of an attack that passes through walls.
  if (step.kind != GoalStep::Kind::reach && step.kind != GoalStep::Kind::collect) return false;
  if (may_respawn_past_walls(scenario.world_def)) return false;
  const JoinedCells joined(scenario);
  const auto touches_any = [&](const std::vector<Box>& boxes) {
    return std::ranges::any_of(boxes, [&](const Box& box) { return joined.touches(box); });
  };
  if (step.kind == GoalStep::Kind::reach) return !touches_any(step.zone.boxes);
  return std::ranges::count_if(step.members, [&](int prop) {
           return touches_any(scenario.world_def.props[prop].boxes);
         }) < step.count;
}

}  // namespace peril
