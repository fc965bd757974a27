#include "learn/suggest/terrain_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "learn/edits.h"
#include "level/cover.h"

namespace peril {
namespace {

constexpr int kFarthestSource = 24;  // cells
constexpr int kCellsPerRowAway = 4;  // A source in another row counts as this much further off.
constexpr Terrain kRepainted = kSolid | kHazard | kOneWay;

Terrain terrain_of(const Grid& grid, Cell cell) {
  return grid.terrain_at(grid.layout().box(cell).centre()) & kRepainted;
}

// Joins cells into boxes: first down each column, and then across equal columns.
std::vector<Box> boxes_of(std::vector<Cell> cells, const GridLayout& layout) {
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair{cell.x, cell.y}; });
  const auto joined_where = [](const std::vector<Box>& parts, const auto& meet) {
    std::vector<Box> boxes;
    for (const Box& part : parts) {
      if (!boxes.empty() && meet(boxes.back(), part)) {
        boxes.back() = boxes.back().joined(part);
      } else {
        boxes.push_back(part);
      }
    }
    return boxes;
  };
  std::vector<Box> boxes(cells.size());
  std::ranges::transform(cells, boxes.begin(), [&](Cell cell) { return layout.box(cell); });
  boxes = joined_where(boxes,
                       [](const Box& a, const Box& b) { return b.low == Vec{a.low.x, a.high.y}; });
  return joined_where(boxes, [](const Box& a, const Box& b) {
    return b.low == Vec{a.high.x, a.low.y} && a.high.y == b.high.y;
  });
}

// The smallest is taken, since a larger one may be a room or a trigger around the wall.
const Object* rectangle_holding(const LoadedScenario& loaded, Vec point) {
  const Object* smallest = nullptr;
  double least = 0;
  for (const Object& object : loaded.objects) {
    const auto [low, high] = bounds_of(object);
    const double area = (high.x - low.x) * (high.y - low.y);
    if (!is_upright_rectangle(object) || object.tags.properties.contains("tile") ||
        !Box{to_vec(low), to_vec(high)}.contains(point) || (smallest && area >= least))
      continue;
    smallest = &object;
    least = area;
  }
  return smallest;
}

Edit copying_wall(const Object& wall, const Edit& art, const std::vector<Box>& boxes) {
  return {[id = wall.id, corner = to_vec(bounds_of(wall).low), art, boxes](LevelEditor& level) {
    art.in_level(level);
    for (const Box& box : boxes)
      level.copy(id, in_pixels(box.low - corner), in_pixels(box.high - box.low));
  }};
}

Edit adding_blocks(const LoadedScenario& loaded, const std::vector<Box>& boxes) {
  Value places = Value::list();
  for (const Box& box : boxes) {
    Value& rectangle = places.items().emplace_back(pixels_json(box.low));
    std::ranges::copy(pixels_json(box.high - box.low).items(),
                      std::back_inserter(rectangle.items()));
  }
  const std::string stem =
      fmt::format("wall_{}_{}", boxes.front().low.x / kPixel, boxes.front().low.y / kPixel);
  return adding_entry(loaded, "things", stem, Value::object({{"type", "block"}, {"at", places}}));
}

}  // namespace

Edit repainting(const LevelSurvey& survey, const Repaints& repaints) {
  std::vector<CellCopy> copies;
  copies.reserve(repaints.size());
  for (const auto& [from, to] : repaints)
    copies.push_back({in_pixels(survey.centre_of(from)), in_pixels(survey.centre_of(to))});
  return {[copies, size = in_pixels(survey.layout().cell_size())](LevelEditor& level) {
    level.copy_cells(copies, size);
  }};
}

Change with_repaints(Change change, const LevelSurvey& survey, const Repaints& repaints) {
  const Grid& grid = survey.grid();
  std::vector<std::pair<Vec, Terrain>> meant;
  std::vector<Cell> changed;
  std::optional<Vec> in_wall;
  bool only_adds_walls = true;
  for (const auto& [from, to] : repaints) {
    const Terrain terrain = terrain_of(grid, from);
    if (terrain == terrain_of(grid, to)) continue;
    meant.emplace_back(survey.centre_of(to), terrain);
    changed.push_back(to);
    only_adds_walls = only_adds_walls && terrain == kSolid;
    in_wall = in_wall.value_or(survey.centre_of(from));
  }
  change.areas = boxes_of(changed, survey.layout());
  Ways& ways = change.parts.emplace_back(Ways{repainting(survey, repaints)});
  if (in_wall && only_adds_walls) {
    if (const Object* wall = rectangle_holding(*survey.loaded, *in_wall))
      ways.push_back(copying_wall(*wall, ways.front(), change.areas));
    ways.push_back(adding_blocks(*survey.loaded, change.areas));
  }
  change.took_effect = [meant](const Scenario& /*before*/, const Scenario& edited) {
    return !meant.empty() && std::ranges::all_of(meant, [&](const auto& cell) {
      return (edited.world_def.grid.terrain_at(cell.first) & kRepainted) == cell.second;
    });
  };
  return change;
}

std::optional<Cell> nearest_of(const LevelSurvey& survey, Cell near, Terrain terrain) {
  const auto [first, last] = survey.layout().cells_around(near, {kFarthestSource, kFarthestSource});
  std::optional<Cell> nearest;
  int least = INT32_MAX;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const int distance = std::abs(x - near.x) + kCellsPerRowAway * std::abs(y - near.y);
      const bool fits = terrain == 0 ? survey.is_empty({x, y})
                                     : survey.grid().fills({x, y}, terrain) &&
                                           !survey.grid().is({x, y}, kAnyTerrain & ~terrain);
      if (!fits || distance >= least) continue;
      nearest = Cell{x, y};
      least = distance;
    }
  }
  return nearest;
}

}  // namespace peril
