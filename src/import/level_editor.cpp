#include "import/level_editor.h"

#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace peril {

void LevelEditor::refuse(const std::string& what) {
  throw InputError("the level's file cannot hold " + what);
}

Cell cell_holding(Point point, Point origin, Point cell_size) {
  return {rounded(std::floor((point.x - origin.x) / cell_size.x)),
          rounded(std::floor((point.y - origin.y) / cell_size.y))};
}

std::string coordinate_text(double pixels) { return thousandths(std::llround(pixels * kPixel)); }

}  // namespace peril
