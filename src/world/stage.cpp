#include "world/stage.h"

namespace peril {

int Stage::passage_for(Vec half) {
  const Cell footprint = Passage::footprint_of(half, grid.frame());
  const auto place = static_cast<int>(std::ranges::find(passages, footprint, &Passage::footprint) -
                                      passages.begin());
  if (place == std::ssize(passages)) passages.emplace_back(grid, footprint);
  return place;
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
