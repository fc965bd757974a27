#include "analysis/atlas.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/text.h"
#include "level/cover.h"
#include "nav/path.h"
#include "sim/lessons.h"

namespace peril {
namespace {

// In steps along the ground.
constexpr int kLandmarkReach = 12;
constexpr int kMinorHandicap = 3;
// LDtk's ids are too long to name a place by.
constexpr std::size_t kLongestEditorId = 12;
// A name that more objects share, such as "wall", says nothing of where one is.
constexpr int kMostNamesakes = 6;
// An object that covers fewer cells is a landmark, and one that covers more is a zone.
constexpr double kLeastZoneCells = 6;

std::string way_from(Cell offset, const std::string& cell_word) {
  const int cells = rounded(std::hypot(offset.x, offset.y));
  if (cells <= 1) return cells == 0 ? "at" : "beside";
  const char* across = offset.x < 0 ? "left of" : "right of";
  const char* down = offset.y < 0 ? "above" : "below";
  return fmt::format("{} {}", counted(cells, cell_word),
                     std::abs(offset.x) > std::abs(offset.y) ? across : down);
}

std::string part_of_map(const Frame& frame, Cell cell) {
  static constexpr std::array kParts{"top left",    "top",    "top right",
                                     "left",        "middle", "right",
                                     "bottom left", "bottom", "bottom right"};
  const int column = 3 * (2 * cell.x + 1) / (2 * frame.width());
  const int row = 3 * (2 * cell.y + 1) / (2 * frame.height());
  return fmt::format("in the {} of the map", kParts[3 * row + column]);
}

void add_patrol(const std::vector<Vec>& round, RouteFinder& finder, Atlas& atlas) {
  if (round.size() == 1) return;
  const Frame& frame = atlas.frame();
  std::vector<Cell> stops;
  stops.reserve(round.size() + 1);
  for (const Vec stop : round) stops.push_back(frame.nearest_cell(stop));
  stops.push_back(stops[1]);
  for (std::size_t i = 1; i < stops.size(); ++i) {
    for (const Cell cell : finder.find(stops[i - 1], stops[i], kAllMoves))
      atlas.patrols.push_back(frame.index(cell));
  }
}

void add_enemies(const Scenario& scenario, Atlas& atlas) {
  const Passage passage(atlas.grid, {1, 1});
  RouteFinder finder(passage);
  for (const Enemy& enemy : scenario.enemies) {
    const std::string& id = scenario.text(enemy.name);
    const bool is_readable = id.size() - entry_of(id).size() <= kLongestEditorId;
    const std::vector<Vec> round = round_of(scenario, enemy);
    atlas.landmarks.push_back(
        {fmt::format("the {} of {}", round.front() == enemy.start ? "start" : "post",
                     in_quotes(is_readable ? id : entry_of(id))),
         round.front(), true, true});
    if (scenario.breeds[enemy.breed].build.team == scenario.stage.player) continue;
    atlas.enemy_starts.push_back(atlas.frame().nearest_index(round.front()));
    add_patrol(round, finder, atlas);
  }
}

void add_things(const Stage& stage, Atlas& atlas) {
  std::map<Word, int> namesakes;
  for (const Thing& thing : stage.things) ++namesakes[thing.entry];
  const Frame& frame = atlas.frame();
  for (const Thing& thing : stage.things) {
    atlas.landmarks.push_back({in_quotes(stage.words.text(thing.entry)), thing.position,
                               thing.damage == 0 && namesakes[thing.entry] > kMostNamesakes / 2});
  }
  for (int index = 0; index < frame.size(); ++index) {
    bool hurts = stage.grid.is(frame.cell_at(index), kHazard);
    stage.thing_index.for_each_at(frame.box(frame.cell_at(index)), [&](int thing) {
      hurts = hurts || stage.things[thing].damage > 0;
    });
    if (hurts) atlas.hazards.push_back(index);
  }
}

}  // namespace

void Atlas::add_objects(std::span<const Object> objects, const Units& level_units) {
  const auto name_of_object = [](const Object& object) {
    return object.tags.name.empty() ? object.tags.class_name : object.tags.name;
  };
  std::map<std::string, int> namesakes;
  for (const Object& object : objects) ++namesakes[name_of_object(object)];
  const Vec cell = frame().cell_size();
  for (const Object& object : objects) {
    const std::string name = name_of_object(object);
    // One letter is a text level's placeholder.
    if (name.size() < 2 || namesakes[name] > kMostNamesakes) continue;
    const Bounds bounds = bounds_of(object);
    const Box box{level_units.inside(bounds.low), level_units.inside(bounds.high)};
    const double cells =
        1.0 * (box.high.x - box.low.x) / cell.x * (box.high.y - box.low.y) / cell.y;
    if (cells >= kLeastZoneCells && cells < frame().size() / 2.0 && is_upright_rectangle(object)) {
      zones.push_back({name, {box}});
    } else {
      landmarks.push_back({in_quotes(name), level_units.inside(object.position()), true});
    }
  }
}

const Zone* Atlas::zone_at(int cell) const {
  const Vec centre = centre_of(cell);
  const Zone* smallest = nullptr;
  double least = 0;
  for (const Zone& zone : zones) {
    if (!zone.contains(centre)) continue;
    double area = 0;
    for (const Box& box : zone.boxes)
      area += 1.0 * (box.high.x - box.low.x) * (box.high.y - box.low.y);
    if (smallest && area >= least) continue;
    smallest = &zone;
    least = area;
  }
  return smallest;
}

std::string Atlas::name_of(int cell) const {
  if (const Zone* zone = zone_at(cell)) return "in " + in_quotes(zone->name);
  std::map<int, int> steps_to;
  Flood flood(grid);
  for (const auto [near, steps] : flood.from({&cell, 1}, kLandmarkReach)) steps_to[near] = steps;
  const Landmark* nearest = nullptr;
  int least = INT32_MAX;
  for (const Landmark& landmark : landmarks) {
    const auto found = steps_to.find(frame().nearest_index(landmark.position));
    if (found == steps_to.end()) continue;
    const int steps = found->second + (landmark.is_minor ? kMinorHandicap : 0);
    if (steps >= least) continue;
    nearest = &landmark;
    least = steps;
  }
  const Cell here = frame().cell_at(cell);
  if (!nearest) return part_of_map(frame(), here);
  const Cell there = frame().nearest_cell(nearest->position);
  return fmt::format("{} {}", way_from({here.x - there.x, here.y - there.y}, cell_word),
                     nearest->name);
}

std::string Atlas::coordinates_of(int cell) const {
  const Point point = units.outside(centre_of(cell));
  const double size = std::abs(units.scale.x) * to_pixels(frame().cell_size().x);
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(2 * size))));
  return fmt::format("({:.{}f}, {:.{}f})", point.x, decimals, point.y, decimals);
}

std::string Atlas::extent_of(const Cells& cells) const {
  return fmt::format("{} {} {}", counted(std::ssize(cells), cell_word),
                     cells.size() == 1 ? "at" : "around", coordinates_of(cells.front()));
}

Atlas atlas_of(const Scenario& scenario, std::span<const Object> objects) {
  Atlas atlas{scenario.stage.open_grid(), scenario.stage.is_side_view};
  atlas.zones = scenario.stage.zones;
  for (const Vec start : scenario.player.starts) {
    atlas.landmarks.push_back({"the player's start", start});
    atlas.player_starts.push_back(atlas.frame().nearest_index(start));
  }
  add_things(scenario.stage, atlas);
  for (const Zone& zone : atlas.zones) {
    if (!zone.boxes.empty())
      atlas.landmarks.push_back({in_quotes(zone.name), zone.boxes.front().centre()});
  }
  add_enemies(scenario, atlas);
  atlas.add_objects(objects);
  return atlas;
}

}  // namespace peril
