#include "analysis/obstacle_areas.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/level_info.h"
#include "character/pace.h"
#include "validate/validate.h"

namespace peril {
namespace {

using AreaKind = ObstacleId::Kind;

// The player meets an enemy within a walk of this long, or within this many body lengths.
constexpr double kMeetingSeconds = 1;
constexpr int kMeetingBodies = 4;
// An enemy that sees farther is met as far as it sees, up to this many times that distance.
constexpr double kMaxMeetingTimes = 3;
// The player tries a hazard by coming this near it, and a room is at least twice this wide.
constexpr double kNearBodies = 1.25;
// A zone of fewer cells than this marks a place, such as an exit, and is no room.
constexpr std::size_t kMinRoomCells = 6;
// One with more than this share of the open ground is the level itself.
constexpr double kMaxRoomShare = 0.5;
// The way through a level is cut into this many stretches, but none is shorter than this.
constexpr int kStretches = 24;
constexpr double kMinStretchSeconds = 1;

Fixed body_length(const Scenario& scenario) {
  return 2 * std::max(scenario.player.def.half.x, scenario.player.def.half.y);
}

int near_cells(const Scenario& scenario) {
  const Vec cell = scenario.world_def.grid.layout().cell_size();
  return (rounded(kNearBodies * body_length(scenario)) - 1) / std::min(cell.x, cell.y) + 1;
}

// Adds an area for each group of these cells that touch, also by a corner. Walls do not part them.
void add_patches(const Cells& cells, AreaKind kind, StringId entry, const GridLayout& layout,
                 std::vector<HazardArea>& areas) {
  std::vector<bool> is_left(layout.size());
  for (const int cell : cells) is_left[cell] = true;
  for (const int first : cells) {
    if (!is_left[first]) continue;
    is_left[first] = false;
    HazardArea patch{{{kind, first}, layout.box(layout.cell_at(first)), entry}, {first}};
    for (std::size_t i = 0; i < patch.cells.size(); ++i) {
      const Cell here = layout.cell_at(patch.cells[i]);
      patch.area.bounds = patch.area.bounds.joined(layout.box(here));
      layout.for_each_index(layout.cells_around(here, {1, 1}), [&](int next) {
        if (is_left[next]) patch.cells.push_back(next);
        is_left[next] = false;
      });
    }
    areas.push_back(std::move(patch));
  }
}

class ObstacleMapBuilder {
 public:
  explicit ObstacleMapBuilder(const Scenario& scenario)
      : scenario_(&scenario),
        grid_(scenario.world_def.open_grid()),
        layout_(grid_.layout()),
        near_(near_cells(scenario)),
        flood_(grid_) {
    map_.set_of_cell.resize(layout_.size());
  }

  ObstacleMap build(std::span<const Object> objects) {
    const WorldDef& def = scenario_->world_def;
    const double walk =
        kMeetingSeconds * def.tick_rate * pace_of(scenario_->player.abilities, false).speed;
    const double least = std::max(walk, 1.0 * kMeetingBodies * body_length(*scenario_));
    for (const Archetype& archetype : scenario_->archetypes) {
      const double sight =
          std::clamp<double>(archetype.program->sight_range(), least, kMaxMeetingTimes * least);
      map_.meeting_distances.push_back(rounded(std::min<double>(sight, kSkyHeight)));
    }
    if (def.is_side_view) map_.nav_data = nav_data_of(*scenario_);
    for (const HazardArea& hazard : hazard_areas(*scenario_))
      add(hazard.area, approach_to(hazard.cells));
    add_rooms(objects);
    if (!scenario_->goal.empty() && !scenario_->player.personas().empty()) add_stretches();
    return std::move(map_);
  }

 private:
  void add(const ObstacleMap::Area& area, const Cells& cells) {
    const int index = static_cast<int>(map_.areas.size());
    map_.areas.push_back(area);
    std::map<int, int> grown_sets;
    for (const int cell : cells) {
      int& set = map_.set_of_cell[cell];
      const auto [grown, is_new] = grown_sets.try_emplace(set, static_cast<int>(map_.sets.size()));
      if (is_new) {
        std::vector<int> members = map_.sets[set];
        members.push_back(index);
        map_.sets.push_back(std::move(members));
      }
      set = grown->second;
    }
  }

  // In a side view a player tries a hazard by passing over it at any height, with no floor between.
  Cells approach_to(const Cells& cells) {
    const auto is_own = [own = std::set(cells.begin(), cells.end())](int cell) {
      return own.contains(cell);
    };
    Cells seeds = cells;
    for (const int index : cells) {
      const Cell cell = layout_.cell_at(index);
      if (grid_.is(cell, kSolid))
        layout_.for_each_index(layout_.cells_around(cell, {1, 1}),
                               [&](int next) { seeds.push_back(next); });
      for (Cell above{cell.x, cell.y - 1};
           scenario_->world_def.is_side_view && above.y >= 0 &&
           !grid_.is(above, kSolid | kOneWay) && !is_own(layout_.index(above));
           --above.y)
        seeds.push_back(layout_.index(above));
    }
    return cells_of(flood_.from(seeds, near_));
  }

  // The designer's zones come first, the smallest before those around it.
  void add_rooms(std::span<const Object> objects) {
    std::vector<Cells> rooms;
    for (const Zone& zone : level_info_of(*scenario_, objects).zones) {
      Cells& cells = rooms.emplace_back();
      for (const Box& box : zone.boxes)
        layout_.for_each_index(layout_.nearest_cells(box),
                               [&](int cell) { cells.push_back(cell); });
    }
    std::ranges::stable_sort(rooms, {}, &Cells::size);
    if (!scenario_->world_def.is_side_view) add_open_spaces(rooms);
    double ground = 0;
    for (int cell = 0; cell < layout_.size(); ++cell)
      ground += grid_.is(layout_.cell_at(cell), kSolid) ? 0 : 1;
    std::vector<bool> is_taken(layout_.size());
    for (const Cells& room : rooms) {
      if (room.size() < kMinRoomCells || static_cast<double>(room.size()) > kMaxRoomShare * ground)
        continue;
      Cells own;
      for (const int cell : room) {
        if (!is_taken[cell]) own.push_back(cell);
        is_taken[cell] = true;
      }
      if (own.size() >= kMinRoomCells) add({{AreaKind::room, own.front()}}, own);
    }
  }

  // Doors and narrow passages part the open ground into rooms.
  void add_open_spaces(std::vector<Cells>& rooms) {
    const Grid& shut = scenario_->world_def.grid;
    Cells beside_walls;
    for (int cell = 0; cell < layout_.size(); ++cell) {
      const Cell at = layout_.cell_at(cell);
      if (shut.any({at + Cell{-1, -1}, at + Cell{1, 1}}, kSolid)) beside_walls.push_back(cell);
    }
    std::vector<int> is_open(layout_.size(), 1);
    for (const Flood::Reached& near : flood_.from(beside_walls, near_ - 1)) is_open[near.cell] = 0;
    for (const Cells& middle : connected_areas(shut, is_open))
      rooms.push_back(cells_of(flood_.from(middle, 2 * near_)));
  }

  void add_stretches() {
    const std::vector<Foothold> places = footholds(*scenario_);
    if (places.empty()) return;
    map_.stretch_ticks =
        std::max(ticks_in(kMinStretchSeconds, scenario_->world_def.tick_rate),
                 std::ranges::max(places, {}, &Foothold::ticks).ticks / kStretches + 1);
    std::map<int, Cells> stretches;
    std::vector<bool> is_taken(layout_.size());
    for (const auto& [position, ticks] : places) {
      const int cell = layout_.nearest_index(position);
      if (!is_taken[cell]) stretches[ticks / map_.stretch_ticks].push_back(cell);
      is_taken[cell] = true;
    }
    for (const auto& [rank, cells] : stretches) add({{AreaKind::stretch, rank}}, cells);
  }

  const Scenario* scenario_;
  Grid grid_;
  GridLayout layout_;
  int near_;  // cells
  Flood flood_;
  ObstacleMap map_;
};

}  // namespace

std::vector<HazardArea> hazard_areas(const Scenario& scenario) {
  const WorldDef& def = scenario.world_def;
  const GridLayout& layout = def.grid.layout();
  std::map<StringId, Cells> hazards;
  for (int cell = 0; def.grid.has(kHazard) && cell < layout.size(); ++cell) {
    if (def.grid.is(layout.cell_at(cell), kHazard | as_shape(kHazard)))
      hazards[kNoString].push_back(cell);
  }
  for (const Prop& prop : def.props) {
    for (const Box& box : prop.damage > 0 ? prop.boxes : std::vector<Box>()) {
      layout.for_each_index(layout.nearest_cells(prop.path.empty() ? box : prop.path.sweep_of(box)),
                            [&](int cell) { hazards[prop.entry].push_back(cell); });
    }
  }
  std::vector<HazardArea> areas;
  for (const auto& [entry, cells] : hazards)
    add_patches(cells, AreaKind::hazard, entry, layout, areas);
  // Hazards of two entries may begin in the same cell, and each needs an id of its own.
  std::set<int> numbers;
  for (HazardArea& hazard : areas) {
    while (!numbers.insert(hazard.area.id.number).second) hazard.area.id.number += layout.size();
  }

  const Grid open = def.open_grid();
  Cells bottomless;
  for (Cell cell{0, layout.height() - 1}; def.is_side_view && cell.x < layout.width(); ++cell.x) {
    if (!open.fills(cell, kSolid)) bottomless.push_back(layout.index(cell));
  }
  add_patches(bottomless, AreaKind::pit, kNoString, layout, areas);
  return areas;
}

std::shared_ptr<const ObstacleMap> map_obstacles(const Scenario& scenario,
                                                 std::span<const Object> objects) {
  return std::make_shared<const ObstacleMap>(ObstacleMapBuilder(scenario).build(objects));
}

}  // namespace peril
