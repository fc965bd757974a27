#include "nav/leap.h"

#include "core/limits.h"

namespace peril {

Stride Leaper::next(const Leap& leap, const Pose& pose) {
  const Vec at = last_position_ = pose.position();
  if (ticks_ == 0) {
    const Vec to_takeoff = leap.takeoff - at;
    const bool is_ready = leap.is_plain ? leap.climbs || to_takeoff.y == 0 : to_takeoff == Vec{};
    // Up or down first, or it would leave the ladder too soon.
    if (!is_ready)
      return {pose.flight.climbing && to_takeoff.y != 0 ? Vec{0, to_takeoff.y} : to_takeoff};
  }
  flew_ = flew_ || !(pose.flight.grounded || pose.flight.climbing);
  const bool is_swinging = ++ticks_ <= leap.swing_ticks;
  Stride stride{{(is_swinging ? leap.swing_x : leap.end.x) - at.x, 0}, leap.jumps && ticks_ == 1};
  if (leap.climbs && leap.is_plain) stride.step.y = leap.end.y - at.y;
  // It catches a ladder on its way up it, or it would slide off the foot of one that hangs.
  if (leap.climbs && !leap.is_plain && stride.step.x == 0 && !is_swinging)
    stride.step.y = flew_ ? -limits::kLengthPixels * kPixel : leap.end.y - at.y;
  return stride;
}

bool Leaper::is_over(const Leap& leap, const Pose& pose) const {
  if (!pose.flight.grounded && !pose.flight.climbing) return false;
  const Vec at = pose.position();
  const bool is_at_end =
      ticks_ > leap.swing_ticks && at.x == leap.end.x && (!leap.climbs || at.y == leap.end.y);
  return flew_ || is_at_end || at == last_position_;
}

}  // namespace peril
