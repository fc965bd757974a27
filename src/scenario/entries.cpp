#include "scenario/entries.h"

#include <fmt/core.h>

#include "collision/body.h"
#include "core/text.h"

namespace peril {
namespace {

// An object further than this from open space is deep in a wall, and a nudge would be a guess.
constexpr int kNudgeCells = 2;

std::string text_of(Vec point) {
  return fmt::format("({}, {})", thousandths(point.x), thousandths(point.y));
}

}  // namespace

void claim_id(const std::string& id, const Value& entry, std::set<std::string>& taken) {
  if (id.empty()) entry.fail(R"(its "id" is empty)");
  if (id.find_first_of("#/") != std::string::npos) {
    entry.fail(fmt::format("the id {} holds # or /, which are kept for matches and spawned actors",
                           in_quotes(id)));
  }
  if (!taken.insert(id).second)
    entry.fail(
        fmt::format(R"(the id {} is taken; give this entry an "id" of its own)", in_quotes(id)));
}

std::string match_name(const std::string& id, const Site& site, bool is_alone) {
  if (!site.id.empty()) return id + "#" + site.id;
  return is_alone ? id
                  : fmt::format("{}#{}_{}", id, thousandths(site.position.x),
                                thousandths(site.position.y));
}

int read_count(const Settings& settings, int matches) {
  const int count = settings.has("count") ? settings.quantity("count") : matches;
  if (count > matches)
    settings["count"].fail(fmt::format("it asks for {}, and only {} match", count, matches));
  return count;
}

Vec read_body_half_size(const Settings& settings, const Scale& scale) {
  if (settings.has("size")) return read_half_size(settings["size"], scale);
  return {from_pixels(scale.tile_width) / 3, from_pixels(scale.tile_height) / 3};
}

Vec starting_position(const Site& site, const ActorDef& def, const WorldDef& world_def,
                      const Value& at, const std::string& who, Warnings& warnings) {
  const Grid& grid = world_def.grid_for(def);
  const GridLayout& layout = world_def.grid.layout();
  const Vec half = def.half;
  const Vec position{site.position.x,
                     def.falls && site.bottom ? *site.bottom - half.y : site.position.y};
  if (def.goes_anywhere()) return position;
  const Box map = layout.bounds();
  if (map.contains(position) && grid.fits(Box::around(position, half))) return position;

  const bool is_clear_of_walls =
      def.has_leash && (def.ignores_walls || world_def.grid.fits(Box::around(position, half)));
  const char* on_the_map = is_clear_of_walls ? "outside its leash" : "in a wall";
  const std::string problem =
      fmt::format("{} starts {} at {}", who,
                  map.contains(position) ? on_the_map : "outside the map", text_of(position));
  const std::optional<Vec> clear = nearest_fit(grid, position, half, kNudgeCells);
  // A place that is open by whole cells was free in engine 1, so scenarios may hold such places.
  const bool is_only_in_shape = map.contains(position) && grid.shapes() &&
                                grid.platforms().empty() &&
                                !grid.any(grid.cells_under(Box::around(position, half)), kSolid);
  // A node of an engine may be saved partly in the floor, and the engine pushes it out too.
  if (clear && site.object && site.object->origin && length(*clear - position) <= half.x + half.y)
    return *clear;
  if (clear && (!site.id.empty() || is_only_in_shape)) {
    warnings.push_back(
        fmt::format("{}: {}, and is nudged to {}", at.where(), problem, text_of(*clear)));
    return *clear;
  }
  const std::string size = fmt::format("{} by {} px", thousandths(std::int64_t{2} * half.x),
                                       thousandths(std::int64_t{2} * half.y));
  at.fail(
      clear
          ? fmt::format("{}; the nearest place for its {} is {}", problem, size, text_of(*clear))
          : fmt::format("{}, and its {} fit nowhere within {} cells", problem, size, kNudgeCells));
}

}  // namespace peril
