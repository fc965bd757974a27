#include "world/pen.h"

#include "nav/passage.h"

namespace peril {
namespace {

// A body that falls is held along x alone, since the zone's bottom is no floor.
Box extent_for(const Build& build, const Box& box, const Frame& frame) {
  if (!build.falls) return box;
  return {{box.low.x, frame.rows.origin()}, {box.high.x, frame.rows.end()}};
}

// A target off the pen is taken to be at its edge. The rim keeps that edge farther from the zone
// than Passage::nearest_reachable() looks, so such a target is out of reach, as it should be.
Frame frame_around(const Build& build, const Zone& leash, const Frame& level) {
  Box bounds = leash.boxes.empty() ? level.box({0, 0}) : leash.boxes.front();
  for (const Box& box : leash.boxes) bounds = bounds.joined(box);
  bounds = extent_for(build, bounds, level);
  const Cell rim = Passage::footprint_of(build.half, level) + Cell{1, 1};
  const Cell first = level.nearest_cell(bounds.low) - rim;
  const Cell last = level.nearest_cell(bounds.high) + rim;
  return {level.columns.part(first.x, last.x), level.rows.part(first.y, last.y)};
}

}  // namespace

Grid pen_for(const Build& build, const Zone& leash, const Grid& level, Budget& cells) {
  const Frame frame = frame_around(build, leash, level.frame());
  cells.spend(frame.size());
  std::vector<Terrain> terrain(frame.size(), kSolid);
  for (const Box& part : leash.boxes) {
    const Box box = extent_for(build, part, frame);
    const Cell first = frame.nearest_cell(box.low);
    const Cell last = frame.nearest_cell(box.high);
    for (int y = first.y; y <= last.y; ++y) {
      cells.spend(last.x - first.x + 1);
      for (int x = first.x; x <= last.x; ++x) {
        const Vec centre = frame.box({x, y}).centre();
        if (box.contains(centre))
          terrain[frame.index({x, y})] = build.ignores_walls ? 0 : level.terrain_at(centre);
      }
    }
  }
  return {frame, terrain, build.falls};
}

}  // namespace peril
