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
