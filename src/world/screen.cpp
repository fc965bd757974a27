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

Fixed wake_enemies(World& world, const Box& screen) {
  WorldState& now = world.state();
  Fixed least_gap = INT32_MAX;
  now.awake.clear();
  for (const Slot slot : now.order) {
    Actor& actor = world.actor(slot);
    if (actor.is_asleep) {
      const Box box = actor.body.box();
      const Fixed gap = std::max({box.low.x - screen.high.x, screen.low.x - box.high.x,
                                  box.low.y - screen.high.y, screen.low.y - box.high.y}) -
                        world.def_of(actor).wake_margin.value_or(0);
      actor.is_asleep = gap >= 0;
      if (actor.is_asleep) least_gap = std::min(least_gap, gap);
    }
    if (!actor.is_asleep) now.awake.push_back(slot);
  }
  return least_gap;
}

}  // namespace peril
