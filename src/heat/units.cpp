#include "heat/units.h"

#include "core/limits.h"

namespace peril {

Vec Units::inside(Point point) const {
  const auto held = [](double pixels) {
    return from_pixels(
        std::clamp<double>(pixels, -limits::kCoordinatePixels, limits::kCoordinatePixels));
  };
  return {held((point.x - origin.x) / scale.x), held((point.y - origin.y) / scale.y)};
}

}  // namespace peril
