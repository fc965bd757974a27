#include "analysis/level_info.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/assert.h"
#include "core/text.h"
#include "level/cover.h"
#include "nav/shortest_path.h"
#include "sim/policy.h"

namespace peril {
namespace {

constexpr int kLandmarkReach = 12;        // steps along the ground
constexpr int kMinorLandmarkPenalty = 3;  // steps
// LDtk's ids are too long to name a place by.
constexpr std::size_t kLongestEditorId = 12;
// A name that more objects than this share, such as "wall", does not identify a place.
constexpr int kMaxNameUses = 6;
// An object that covers fewer cells is a landmark, and one that covers more is a zone.
constexpr double kMinZoneCells = 6;

std::string offset_text(Cell offset, const std::string& cell_word) {
  const int across = std::abs(offset.x);
  const int down = std::abs(offset.y);
  if (std::max(across, down) <= 1) return across + down == 0 ? "at" : "beside";
  const char* side = offset.x < 0 ? "left" : "right";
  const char* height = offset.y < 0 ? "above" : "below";
  // A step of one cell along the other axis is too little to mention.
  if (down <= 1) return fmt::format("{} {} of", counted(across, cell_word), side);
  if (across <= 1) return fmt::format("{} {}", counted(down, cell_word), height);
  return fmt::format("{} {} of and {} {}", counted(across, cell_word), side, down, height);
}

std::string part_of_map(const GridLayout& layout, Cell cell) {
  static constexpr std::array kParts{"top left",    "top",    "top right",
                                     "left",        "middle", "right",
                                     "bottom left", "bottom", "bottom right"};
  const int column = 3 * (2 * cell.x + 1) / (2 * layout.width());
  const int row = 3 * (2 * cell.y + 1) / (2 * layout.height());
  return fmt::format("in the {} of the map", kParts[3 * row + column]);
}

void add_patrol(const std::vector<Vec>& route, RouteFinder& finder, LevelInfo& level_info) {
  if (route.size() == 1) return;
  const GridLayout& layout = level_info.layout();
  std::vector<Cell> stops;
  stops.reserve(route.size() + 1);
  for (const Vec stop : route) stops.push_back(layout.nearest_cell(stop));
  stops.push_back(stops[1]);
  for (std::size_t i = 1; i < stops.size(); ++i) {
    for (const Cell cell : finder.find(stops[i - 1], stops[i], kAllMoves))
      level_info.patrols.push_back(layout.index(cell));
  }
}

void add_enemies(const Scenario& scenario, LevelInfo& level_info) {
  const ClearanceGrid clearance(level_info.grid, {1, 1});
  RouteFinder finder(clearance);
  for (const Enemy& enemy : scenario.enemies) {
    const std::string& id = scenario.text(enemy.name);
    const bool is_readable = id.size() - entry_of(id).size() <= kLongestEditorId;
    const std::vector<Vec> route = patrol_points(scenario, enemy);
    level_info.landmarks.push_back(
        {fmt::format("the {} of {}", route.front() == enemy.start ? "start" : "post",
                     in_quotes(is_readable ? id : entry_of(id))),
         route.front(), true, true});
    if (scenario.archetypes[enemy.archetype].def.team == scenario.world_def.player) continue;
    level_info.enemy_starts.push_back(level_info.layout().nearest_index(route.front()));
    add_patrol(route, finder, level_info);
  }
}

void add_props(const WorldDef& world_def, LevelInfo& level_info) {
  std::map<StringId, int> name_uses;
  for (const Prop& prop : world_def.props) ++name_uses[prop.entry];
  const GridLayout& layout = level_info.layout();
  for (const Prop& prop : world_def.props) {
    level_info.landmarks.push_back({in_quotes(world_def.strings.text(prop.entry)), prop.position,
                                    prop.damage == 0 && name_uses[prop.entry] > kMaxNameUses / 2});
  }
  for (int index = 0; index < layout.size(); ++index) {
    bool hurts = world_def.grid.is(layout.cell_at(index), kHazard);
    world_def.prop_index.for_each_at(layout.box(layout.cell_at(index)), [&](int prop) {
      hurts = hurts || world_def.props[prop].damage > 0;
    });
    if (hurts) level_info.hazards.push_back(index);
  }
}

const Zone* smallest_zone_at(const std::vector<Zone>& zones, Vec point) {
  const Zone* smallest = nullptr;
  double least = 0;
  for (const Zone& zone : zones) {
    if (!zone.contains(point)) continue;
    double area = 0;
    for (const Box& box : zone.boxes)
      area += 1.0 * (box.high.x - box.low.x) * (box.high.y - box.low.y);
    if (smallest && area >= least) continue;
    smallest = &zone;
    least = area;
  }
  return smallest;
}

}  // namespace

void LevelInfo::add_objects(std::span<const Object> objects, const Units& level_units) {
  const auto name_of_object = [](const Object& object) {
    return object.tags.name.empty() ? object.tags.class_name : object.tags.name;
  };
  std::map<std::string, int> name_uses;
  for (const Object& object : objects) ++name_uses[name_of_object(object)];
  const Vec cell = layout().cell_size();
  for (const Object& object : objects) {
    const std::string name = name_of_object(object);
    // One letter is a text level's placeholder.
    if (name.size() < 2 || name_uses[name] > kMaxNameUses) continue;
    const Bounds bounds = bounds_of(object);
    const Box box{level_units.inside(bounds.low), level_units.inside(bounds.high)};
    const double cells =
        1.0 * (box.high.x - box.low.x) / cell.x * (box.high.y - box.low.y) / cell.y;
    if (cells >= kMinZoneCells && cells < layout().size() / 2.0 && is_upright_rectangle(object)) {
      zones.push_back({name, {box}});
    } else {
      landmarks.push_back({in_quotes(name), level_units.inside(object.position()), true});
    }
  }
}

std::string LevelInfo::name_of(int cell) const {
  if (const Zone* zone = smallest_zone_at(zones, centre_of(cell)))
    return "in " + in_quotes(zone->name);
  std::map<int, int> steps_to;
  Flood flood(grid);
  for (const auto [near, steps] : flood.from({&cell, 1}, kLandmarkReach)) steps_to[near] = steps;
  const Landmark* nearest = nullptr;
  int least = INT32_MAX;
  for (const Landmark& landmark : landmarks) {
    const auto found = steps_to.find(layout().nearest_index(landmark.position));
    if (found == steps_to.end()) continue;
    const int steps = found->second + (landmark.is_minor ? kMinorLandmarkPenalty : 0);
    if (steps >= least) continue;
    nearest = &landmark;
    least = steps;
  }
  const Cell here = layout().cell_at(cell);
  if (!nearest) return part_of_map(layout(), here);
  const Cell there = layout().nearest_cell(nearest->position);
  return fmt::format("{} {}", offset_text({here.x - there.x, here.y - there.y}, cell_word),
                     nearest->name);
}

std::string LevelInfo::coordinates_of(int cell) const {
  const Point point = units.outside(centre_of(cell));
  const double size = std::abs(units.scale.x) * to_pixels(layout().cell_size().x);
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(2 * size))));
  return fmt::format("({:.{}f}, {:.{}f})", point.x, decimals, point.y, decimals);
}

std::string LevelInfo::extent_of(const Cells& cells) const {
  PERIL_ASSERT(!cells.empty());
  return fmt::format("{} {} {}", counted(std::ssize(cells), cell_word),
                     cells.size() == 1 ? "at" : "around", coordinates_of(cells.front()));
}

LevelInfo level_info_of(const Scenario& scenario, std::span<const Object> objects) {
  LevelInfo level_info{scenario.world_def.open_grid(), scenario.world_def.is_side_view};
  level_info.zones = scenario.world_def.zones;
  // A chart's bare rectangle is a zone too, but names no place.
  std::erase_if(level_info.zones, [](const Zone& zone) { return zone.name.empty(); });
  for (const Vec start : scenario.player.starts) {
    level_info.landmarks.push_back({"the player's start", start});
    level_info.player_starts.push_back(level_info.layout().nearest_index(start));
  }
  add_props(scenario.world_def, level_info);
  for (const Zone& zone : level_info.zones) {
    if (!zone.boxes.empty())
      level_info.landmarks.push_back({in_quotes(zone.name), zone.boxes.front().centre()});
  }
  add_enemies(scenario, level_info);
  level_info.add_objects(objects);
  return level_info;
}

}  // namespace peril
