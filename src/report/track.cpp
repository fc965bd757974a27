#include "report/track.h"

#include <utility>

namespace peril {
namespace {

constexpr Angle kFacingStep = 5 * kDegree;  // A coarser step would misplace a cone of sight.
constexpr std::size_t kBytesOfKeys = 125;   // The size of a track's JSON without its values.

}  // namespace

void Track::Changes::add(Tick tick, int value) {
  if (std::exchange(last, value) == value) return;
  packed.add(tick);
  packed.add(value);
}

void Track::keep(const Sample& sample) {
  path_.add(sample.tick);
  path_.add_position(to_pixels(sample.at.x));
  path_.add_position(to_pixels(sample.at.y));
  kept_ = sample;
  slopes_ = {};
}

bool Track::extend_segment(const Sample& sample) {
  const double ticks = sample.tick - kept_.tick;
  const Vec offset = sample.at - kept_.at;
  bool fits = true;
  for (std::size_t axis = 0; axis < slopes_.size(); ++axis) {
    auto& [low, high] = slopes_[axis];
    const double slope = (axis == 0 ? offset.x : offset.y) / ticks;
    fits = fits && slope >= low && slope <= high;
    low = std::max(low, slope - tolerance_ / ticks);
    high = std::min(high, slope + tolerance_ / ticks);
  }
  return fits;
}

void Track::add(Tick tick, Vec at, Vec player) {
  const Sample sample{tick, at};
  if (kept_.tick < 0) {
    keep(sample);
  } else if (!extend_segment(sample)) {
    keep(last_);
    extend_segment(sample);
  }
  last_ = sample;
  nearest_ = std::min(nearest_, squared_length(sample.at - player));
}

void Track::add(Tick tick, const Actor& actor, int state, Tick strikes_at, Vec player) {
  add(tick, actor.position(), player);
  if (actor.is_projectile) return;
  facing_.add(tick, (actor.facing + kFacingStep / 2) / kFacingStep * (kFacingStep / kDegree));
  health_.add(tick, actor.health);
  states_.add(tick, state);
  wind_ups_.add(tick, strikes_at);
}

Value Track::finish() {
  if (last_.tick > kept_.tick) keep(last_);
  return Value::object({{"id", id_},
                        {"role", role_},
                        {"half", Value::list({to_pixels(half_.x), to_pixels(half_.y)})},
                        {"path", path_.value()},
                        {"facing", facing_.packed.value()},
                        {"health", health_.packed.value()},
                        {"states", states_.packed.value()},
                        {"windUps", wind_ups_.packed.value()}});
}

std::size_t Track::bytes() const {
  return kBytesOfKeys + id_.size() + path_.size() + facing_.packed.size() + health_.packed.size() +
         states_.packed.size() + wind_ups_.packed.size();
}

}  // namespace peril
