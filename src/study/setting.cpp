#include "study/setting.h"

#include "motion/body.h"

namespace peril {
namespace {

constexpr int kNudgeCells = 3;

}  // namespace

Vec Setting::start_at(const Site& site, Vec half, bool falls) const {
  const bool stands = falls && is_side_view && site.bottom;
  return {site.position.x, stands ? *site.bottom - half.y : site.position.y};
}

bool Setting::fits(Vec position, Vec half) const {
  const Frame& frame = grid.frame();
  const Box map{frame.origin(), {frame.columns.end(), frame.rows.end()}};
  return map.contains(position) && grid.fits(Box::around(position, half));
}

std::optional<Vec> Setting::clear_of_walls(Vec position, Vec half) const {
  if (fits(position, half)) return position;
  const std::optional<Vec> clear = nearest_fit(grid, position, half, kNudgeCells);
  return clear && fits(*clear, half) ? clear : std::nullopt;
}

}  // namespace peril
