#include "world/stage.h"

namespace peril {

int Stage::passage_for(Vec half, int leash) {
  const Cell footprint = Passage::footprint_of(half, grid.frame());
  for (int place = 0; place < std::ssize(passages); ++place) {
    if (passages[place].footprint() == footprint && leash_of_passage[place] == leash) return place;
  }
  passages.emplace_back(leash == kNoLeash ? grid : pens[leash], footprint);
  leash_of_passage.push_back(leash);
  return static_cast<int>(passages.size() - 1);
}

// A body that falls is held along x alone, since the zone's bottom is no floor.
int Stage::add_pen(const Zone& zone, const Build& build) {
  const Frame& frame = grid.frame();
  std::vector<Terrain> terrain(frame.size(), kSolid);
  for (Box box : zone.boxes) {
    if (build.falls) box = {{box.low.x, frame.rows.origin()}, {box.high.x, frame.rows.end()}};
    const Cell first = frame.nearest_cell(box.low);
    const Cell last = frame.nearest_cell(box.high);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Vec centre = frame.box({x, y}).centre();
        if (box.contains(centre))
          terrain[frame.index({x, y})] = build.ignores_walls ? 0 : grid.terrain_at(centre);
      }
    }
  }
  pens.emplace_back(frame, terrain, is_side_view && build.falls);
  return static_cast<int>(pens.size() - 1);
}

Grid Stage::open_grid() const {
  Grid open = grid;
  for (const int door : doors) {
    for (const Cell cell : things[door].cells) open.open_door(cell);
  }
  return open;
}

std::string Stage::text(const ActorId& id) const {
  std::string name = words.text(id.name);
  for (int i = 0; i < id.generations(); ++i) name.append("/").append(std::to_string(id.numbers[i]));
  return name;
}

}  // namespace peril
