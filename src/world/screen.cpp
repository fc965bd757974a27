#include "world/screen.h"

#include "core/assert.h"

namespace peril {

Box screen_of(const World& world) {
  PERIL_ASSERT(world.def().half_screen.has_value());
  const Vec half = world.def().half_screen.value_or(Vec{});
  const Box map = world.grid().layout().bounds();
  const auto within = [](Fixed at, Fixed low, Fixed high) {
    return std::max(low, std::min(at, high));
  };
  const Vec at = world.player().position();
  return Box::around({within(at.x, map.low.x + half.x, map.high.x - half.x),
                      within(at.y, map.low.y + half.y, map.high.y - half.y)},
                     half);
}

}  // namespace peril
