#include "study/trace_comparison.h"

#include <fmt/core.h>

#include "sim/episode.h"
#include "validate/explain.h"

namespace peril {
namespace {

// Engines keep a small margin between a body and its floor, which peril does not.
Vec start_near(const Scenario& scenario, Vec position, Fixed tolerance) {
  const Grid& grid = scenario.world_def.grid;
  const Vec half = scenario.player.def.half;
  const std::optional<Vec> clear =
      grid.fits(Box::around(position, half)) ? position : nearest_fit(grid, position, half, 1);
  if (!clear || length(*clear - position) > tolerance) {
    throw InputError(fmt::format(
        "in the first row the player would be in a wall, at {}. If the trace does not follow "
        "the body's centre, give --origin",
        place_text(position)));
  }
  Body body(*clear, half);
  body.advance(grid, Direction::down, drop_to_one_way_floor(grid, body.box(), tolerance, false),
               true);
  return scenario.player.def.falls && stands(grid, body.box()) ? body.position() : *clear;
}

}  // namespace

TraceComparison compare_with_trace(Scenario scenario, std::span<const RecordedTick> trace,
                                   Vec to_centre, Fixed tolerance) {
  const auto real_at = [&](const RecordedTick& row) { return to_vec(row.position) + to_centre; };
  // A game may count its ticks from long before the trace begins.
  const Tick first = trace.front().tick;
  scenario.player.starts = {start_near(scenario, real_at(trace.front()), tolerance)};
  std::vector<RecordedTick> from_zero(trace.begin(), trace.end());
  for (RecordedTick& row : from_zero) row.tick -= first;
  scenario.player.bot = read_recorded_plan(held_buttons(from_zero), Scale{});
  scenario.duration = trace.back().tick - first + 1;
  scenario.goal.clear();
  Events ignored;
  Episode episode(scenario, ignored);
  episode.start(1, 0);

  TraceComparison result;
  Vec real_before = episode.world().player().position();
  Vec played_before = real_before;
  for (const RecordedTick& row : trace) {
    while (episode.world().tick() < row.tick - first && !episode.over()) episode.step();
    if (episode.world().tick() < row.tick - first) {
      result.outcome = episode.state().world.outcome;
      break;
    }
    const Vec real = real_at(row);
    const Vec played = episode.world().player().position();
    result.last_tick = row.tick;
    result.largest_error = std::max(result.largest_error, length(real - played));
    if (result.largest_error > tolerance) {
      result.parting = {row.tick,           row.buttons,        real - to_centre,
                        played - to_centre, real - real_before, played - played_before};
      break;
    }
    real_before = real;
    played_before = played;
  }
  return result;
}

}  // namespace peril
