#include "init/context.h"

#include "collision/body.h"

namespace peril {
namespace {

constexpr int kNudgeCells = 3;

}  // namespace

void InitContext::add_doors(const Entities& entities) {
  const GridLayout& layout = grid.layout();
  for (const Site& door : sites_with(entities, {Role::door})) {
    for (Box box : door.boxes) {
      if (box.high - box.low == Vec{1, 1}) box = layout.box(layout.nearest_cell(box.low));
      layout.for_each_index(layout.nearest_cells(box),
                            [&](int cell) { grid_with_doors.add_door(layout.cell_at(cell)); });
    }
  }
}

bool InitContext::is_near(Vec place, const std::vector<Vec>& others, double tiles) const {
  return std::ranges::any_of(others,
                             [&](Vec other) { return tiles_between(place, other) < tiles; });
}

Vec InitContext::start_at(const Site& site, Vec half, bool falls) const {
  const bool stands = falls && is_side_view && site.bottom;
  return {site.position.x, stands ? *site.bottom - half.y : site.position.y};
}

bool InitContext::fits(Vec position, Vec half) const {
  const GridLayout& layout = grid.layout();
  const Box map{layout.origin(), {layout.columns.end(), layout.rows.end()}};
  return map.contains(position) && grid_with_doors.fits(Box::around(position, half));
}

std::optional<Vec> InitContext::clear_of_walls(Vec position, Vec half) const {
  if (fits(position, half)) return position;
  const std::optional<Vec> clear = nearest_fit(grid_with_doors, position, half, kNudgeCells);
  return clear && fits(*clear, half) ? clear : std::nullopt;
}

}  // namespace peril
