#pragma once

#include <string>

#include "collision/grid.h"
#include "report/canvas.h"

namespace peril {

// Where a level's cells lie in a picture. A long level is cut into strips that are stacked, and a
// tall one into strips that stand side by side, so that its cells stay large enough to read.
class Strips {
 public:
  // The level's first cell is drawn at `corner`, or under its strip's caption there.
  explicit Strips(const GridLayout& layout, Cell corner = {});

  int count() const { return count_; }
  Cell cell_size() const { return cell_size_; }  // pixels
  Rect bounds() const;

  int strip_of(Cell cell) const;
  Rect area_of(int strip) const;
  // Returns where the whole level would lie, if it were placed as that strip of it is.
  Rect level_area(int strip) const;
  // Returns "columns 64 to 127", or nothing if the level is in one piece.
  std::string caption(int strip) const;

 private:
  void cut();
  int length() const { return is_upright_ ? cells_.y : cells_.x; }

  Cell cells_;
  double cell_shape_;  // A cell's height over its width.
  Cell corner_;
  Cell cell_size_;
  bool is_upright_ = false;
  int count_ = 1;
  int cells_each_ = 0;  // The length of every strip but the last.
};

}  // namespace peril
