#include "report/edit_picture.h"

#include <algorithm>
#include <cmath>

#include "report/map_drawing.h"

namespace peril {
namespace {

constexpr Cell kMarginOfAnEdit{10, 6};  // cells
constexpr Colour kDeathColour = Colour::hex(0xe8544f);
constexpr double kWidestDeathMark = 0.8;  // cells
constexpr int kEditOutline = 3;           // pixels

GridLayout window_around(const GridLayout& layout, const std::vector<Box>& areas) {
  if (areas.empty()) return layout;
  const Box bounds = bounds_of(areas);
  const Cell first = layout.cells_around(layout.nearest_cell(bounds.low), kMarginOfAnEdit).first;
  const Cell last = layout.cells_around(layout.nearest_cell(bounds.high), kMarginOfAnEdit).last;
  return {layout.columns.part(first.x, last.x), layout.rows.part(first.y, last.y)};
}

// An edit can change the extent of a level, so its cells are found by their places.
std::int64_t deaths_at(const Heat& heat, Vec place) {
  return heat.layout.bounds().contains(place) ? heat.player_deaths[heat.layout.nearest_index(place)]
                                              : 0;
}

void outline_edit(Canvas& canvas, const Rect& area) {
  for (int out = 0; out < kEditOutline; ++out)
    canvas.outline({area.x - out, area.y - out, area.width + 2 * out, area.height + 2 * out},
                   kPropColour);
}

std::string draw_state(const LevelState& state, const GridLayout& window,
                       const std::vector<Box>& areas, std::int64_t most_deaths) {
  const Grid& whole = state.scenario.world_def.grid;
  std::vector<Terrain> terrain(window.size());
  for (int index = 0; index < window.size(); ++index)
    terrain[index] = whole.terrain_at(window.box(window.cell_at(index)).centre(), 0);
  const Grid grid(window, terrain, state.scenario.world_def.is_side_view, whole.shapes());
  std::vector<Mark> marks = marks_of(state.scenario);
  std::erase_if(marks, [&](const Mark& mark) { return !window.bounds().contains(mark.position); });

  MapDrawing drawing(grid, state.title);
  for (int index = 0; index < window.size(); ++index) drawing.draw_terrain(window.cell_at(index));
  drawing.draw_shapes();
  // Discs leave the terrain to be seen, which is often what the edit changes.
  for (int index = 0; index < window.size(); ++index) {
    const Cell cell = window.cell_at(index);
    const auto deaths = static_cast<double>(deaths_at(state.heat, window.box(cell).centre()));
    const Rect area = drawing.area_of(cell);
    if (deaths == 0) continue;
    drawing.canvas().disc(
        area.centre(),
        kWidestDeathMark * area.width / 2 * std::sqrt(deaths / static_cast<double>(most_deaths)),
        kDeathColour);
  }
  drawing.draw_marks(marks);
  for (const Box& area : areas) {
    const CellRange cells = window.nearest_cells(area);
    const Rect first = drawing.area_of(cells.first);
    const Rect last = drawing.area_of(cells.last);
    outline_edit(drawing.canvas(),
                 {first.x, first.y, last.x + last.width - first.x, last.y + last.height - first.y});
  }
  drawing.draw_labels(marks);
  if (!areas.empty()) outline_edit(drawing.canvas(), drawing.add_to_legend("the edit"));
  drawing.canvas().disc(drawing.add_to_legend("deaths, by area").centre(), kSwatch / 3.0,
                        kDeathColour);
  drawing.draw_legend(marks);
  return drawing.canvas().png();
}

}  // namespace

EditPictures draw_edit(const LevelState& before, const LevelState& after,
                       const std::vector<Box>& areas) {
  const GridLayout window = window_around(before.heat.layout, areas);
  std::int64_t most = 1;
  for (int index = 0; index < window.size(); ++index) {
    const Vec place = window.box(window.cell_at(index)).centre();
    most = std::max({most, deaths_at(before.heat, place), deaths_at(after.heat, place)});
  }
  return {draw_state(before, window, areas, most), draw_state(after, window, areas, most)};
}

}  // namespace peril
