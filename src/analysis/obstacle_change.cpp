#include "analysis/obstacle_change.h"

#include <algorithm>
#include <set>

namespace peril {
namespace {

// An edit may move an obstacle's edge by this many cells, and leave it the same obstacle.
constexpr int kMaxShiftCells = 3;
constexpr std::size_t kMaxObstaclesCompared = 20;

// An id holds a cell, so an obstacle has this place even in a run in which it did no harm.
Vec anchor_of(ObstacleId id, const GridLayout& layout) {
  const int cell = id.kind == ObstacleId::Kind::jump ? id.number / 2 : id.number % layout.size();
  return layout.box(layout.cell_at(cell)).centre();
}

struct RunObstacles {
  std::span<const Obstacle> obstacles;
  const GridLayout& layout;
  const StringTable& strings;
};

const Obstacle* counterpart_of(const Obstacle& obstacle, const RunObstacles& own,
                               const RunObstacles& other) {
  const ObstacleId id = obstacle.id;
  const bool is_jump = id.kind == ObstacleId::Kind::jump;
  const Obstacle* nearest = nullptr;
  std::int64_t least = squared(std::int64_t{kMaxShiftCells} * own.layout.cell_size().x) + 1;
  for (const Obstacle& candidate : other.obstacles) {
    if (candidate.id.kind != id.kind ||
        other.strings.text(candidate.name) != own.strings.text(obstacle.name))
      continue;
    if (id.kind == ObstacleId::Kind::enemy) return &candidate;
    if (is_jump && (id.number < 0 || candidate.id.number < 0)) {
      if (candidate.id == id) return &candidate;
      continue;
    }
    const std::int64_t distance =
        squared_length(anchor_of(candidate.id, other.layout) - anchor_of(id, own.layout));
    if (distance >= least || (is_jump && candidate.id.number % 2 != id.number % 2)) continue;
    nearest = &candidate;
    least = distance;
  }
  return nearest;
}

// Lists the worst obstacles of each run, each beside its counterpart in the other.
std::vector<ObstacleChange> paired_obstacles(const RunObstacles& from, const RunObstacles& to) {
  std::vector<ObstacleChange> changes;
  std::set<const Obstacle*> listed;
  for (const auto& [own, rival] : {std::pair{&from, &to}, {&to, &from}}) {
    std::size_t count = 0;
    for (const Obstacle& obstacle : own->obstacles) {
      if (obstacle.toll == 0 || count == kMaxObstaclesCompared) break;
      if (obstacle.is_told_by_others || obstacle.id.kind == ObstacleId::Kind::room ||
          listed.contains(&obstacle))
        continue;
      const Obstacle* other = counterpart_of(obstacle, *own, *rival);
      listed.insert(other);
      changes.push_back(own == &from ? ObstacleChange{&obstacle, other}
                                     : ObstacleChange{other, &obstacle});
      ++count;
    }
  }
  return changes;
}

}  // namespace

std::vector<ObstacleChange> obstacle_changes(std::span<const Obstacle> before,
                                             const Scenario& first, std::span<const Obstacle> after,
                                             const Scenario& second, bool paired) {
  const RunObstacles from{before, first.world_def.grid.layout(), first.world_def.strings};
  const RunObstacles to{after, second.world_def.grid.layout(), second.world_def.strings};
  std::vector<ObstacleChange> changes = paired_obstacles(from, to);
  for (ObstacleChange& change : changes) {
    if (!change.before || !change.after) continue;
    change.risk = change_between(change.before->hurt, change.after->hurt, paired);
    change.is_clear =
        change.risk.p_value() * static_cast<double>(changes.size()) < kSignificanceLevel;
  }
  std::ranges::stable_sort(changes, std::greater<>(), [](const ObstacleChange& change) {
    return (change.before ? change.before->toll : 0) + (change.after ? change.after->toll : 0);
  });
  return changes;
}

}  // namespace peril
