#include "io/scenario/placing.h"

#include <fmt/core.h>

#include "core/text.h"
#include "motion/body.h"

namespace peril {
namespace {

// Past this, the object is not near a wall but deep inside one, and any new place would be a guess.
constexpr int kNudgeCells = 2;

std::string text_of(Vec point) {
  return fmt::format("({}, {})", thousandths(point.x), thousandths(point.y));
}

}  // namespace

Vec half_size_in(const Settings& settings, const Scale& scale) {
  if (settings.has("size")) return read_half_size(settings["size"], scale);
  return {from_pixels(scale.tile_width) / 3, from_pixels(scale.tile_height) / 3};
}

Vec starting_position(const Site& site, const Build& build, const Stage& stage, const Value& at,
                      const std::string& who, Warnings& warnings) {
  const Grid& grid = stage.grid_for(build);
  const Frame& frame = stage.grid.frame();
  const Vec half = build.half;
  const Vec position{site.position.x,
                     build.falls && site.bottom ? *site.bottom - half.y : site.position.y};
  if (build.goes_anywhere()) return position;
  const Box map{frame.origin(), {frame.columns.end(), frame.rows.end()}};
  if (map.contains(position) && grid.fits(Box::around(position, half))) return position;

  const bool is_clear_of_walls =
      build.ignores_walls || stage.grid.fits(Box::around(position, half));
  const char* on_the_map = is_clear_of_walls ? "outside its leash" : "in a wall";
  const std::string problem =
      fmt::format("{} starts {} at {}", who,
                  map.contains(position) ? on_the_map : "outside the map", text_of(position));
  const std::optional<Vec> clear = nearest_fit(grid, position, half, kNudgeCells);
  if (clear && !site.id.empty()) {
    warnings.push_back(
        fmt::format("{}: {}, and is nudged to {}", at.where(), problem, text_of(*clear)));
    return *clear;
  }
  const std::string size =
      fmt::format("{} by {} px", thousandths(2L * half.x), thousandths(2L * half.y));
  at.fail(
      clear
          ? fmt::format("{}; the nearest place for its {} is {}", problem, size, text_of(*clear))
          : fmt::format("{}, and its {} fit nowhere within {} cells", problem, size, kNudgeCells));
}

}  // namespace peril
