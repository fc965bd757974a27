#include "heat/trail.h"

namespace peril {

void count_trail(Counts& counts, const Frame& frame, Vec last, Vec step, Tick ticks) {
  const Cell cell = frame.nearest_cell(last);
  int index = frame.index(cell);
  const Fixed velocity = step.x + step.y;
  if (velocity == 0) {
    counts[index] += ticks;
    return;
  }
  const bool across = step.x != 0;
  const Ruler& ruler = across ? frame.columns : frame.rows;
  const int line = across ? cell.x : cell.y;
  const Fixed offset = (across ? last.x : last.y) - ruler.edge(line);
  const int stride = (across ? 1 : frame.width()) * sign(velocity);
  const Fixed speed = std::abs(velocity);
  // Going back along the trail: how far it is to the end of this cell, and how many cells remain.
  Fixed way_left = velocity > 0 ? offset : ruler.cell_size() - 1 - offset;
  int cells_left = velocity > 0 ? line : ruler.cells() - 1 - line;
  Tick counted = 0;
  for (; cells_left > 0 && way_left < std::int64_t{speed} * (ticks - 1); --cells_left) {
    const Tick so_far = way_left < 0 ? 0 : way_left / speed + 1;
    counts[index] += so_far - counted;
    counted = so_far;
    way_left += ruler.cell_size();
    index -= stride;
  }
  counts[index] += ticks - counted;
}

}  // namespace peril
