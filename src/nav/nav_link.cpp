#include "nav/nav_link.h"

#include <utility>

#include "character/pace.h"

namespace peril {
namespace {

// A body that pushes for this long and does not move is against a wall.
constexpr Tick kStallTicks = 3;
// A leap that has not left the ground this many body widths past its take-off never will.
constexpr int kMaxGroundWidths = 3;
// An aim is off by no more than this share of the way to it.
constexpr int kMaxAimErrorPercent = 60;

Fixed origin_of(const Grid& grid, int platform) {
  return platform == kNoPlatform ? 0 : grid.platforms()[platform].box.centre().x;
}

// Whether a run in that direction must take off now, so as not to pass a point `ahead` of it.
bool has_run_out(const CharacterDef& def, const CharacterState& state, int direction, Fixed ahead) {
  if (def.ground.acceleration == kInstant) return ahead <= 0;
  return ahead < std::max(direction * state.velocity.x, 0) + def.ground.acceleration / 2;
}

}  // namespace

Fixed takeoff_x(const Grid& grid, const NavLink& link) {
  return origin_of(grid, link.from_platform) + link.takeoff.x;
}

bool LeapFollower::is_at_takeoff(const Grid& grid, const CharacterDef& def, const NavLink& link,
                                 const CharacterState& state) const {
  if (phase_ != Phase::running_up) return phase_ == Phase::leaping;
  const Fixed distance = takeoff_x(grid, link) - state.position().x;
  return link.direction == 0 ? has_stopped_at(def, state, distance)
                             : has_run_out(def, state, link.direction, link.direction * distance);
}

// Returns nothing once it is time for the first leg.
std::optional<CharacterInput> LeapFollower::approach(const Grid& grid, const CharacterDef& def,
                                                     const NavLink& link,
                                                     const CharacterState& state) {
  const Vec at = state.position() - Vec{origin_of(grid, link.from_platform), 0};
  const bool is_blocked = still_ticks_ >= kStallTicks;
  // A climber moves vertically first, or it would leave the ladder too soon.
  if (state.climbing && at.y != link.takeoff.y && !is_blocked)
    return CharacterInput{{0, link.takeoff.y - at.y}};
  if (phase_ == Phase::backing_up) {
    if (!has_stopped_at(def, state, link.run_up - at.x) && !is_blocked)
      return CharacterInput{{stick_to_stop_at(def, state, link.run_up - at.x), 0}};
    phase_ = Phase::running_up;
    still_ticks_ = 0;
  }
  if (link.first.press == Leg::Press::none || still_ticks_ >= kStallTicks) return std::nullopt;
  const Fixed distance = link.takeoff.x + link.direction * error_.takeoff - at.x;
  if (link.direction == 0) {
    if (has_stopped_at(def, state, distance) || !state.has_footing(def)) return std::nullopt;
    return CharacterInput{{stick_to_stop_at(def, state, distance), 0}};
  }
  if (has_run_out(def, state, link.direction, link.direction * distance)) return std::nullopt;
  const Fixed stick =
      def.ground.acceleration == kInstant ? distance : link.direction * def.full_stick();
  return CharacterInput{.step = {stick, 0}, .run = link.runs};
}

// The take-off lies just past the edge. A body that is to drop straight down creeps over it.
CharacterInput LeapFollower::step_off(const Grid& grid, const CharacterDef& def,
                                      const NavLink& link, const CharacterState& state) {
  const Fixed distance = takeoff_x(grid, link) - state.position().x;
  const Fixed past = -link.direction * distance;
  CharacterInput input = steer(grid, def, link, state);
  has_stalled_ = still_ticks_ >= kStallTicks || past > 2 * kMaxGroundWidths * state.body.half().x ||
                 (past > state.body.half().x && link.direction * input.step.x <= 0);
  const Fixed creep = std::max(def.stop_speed, state.body.half().x / 8);
  Fixed least = past < 0 ? std::abs(stick_to_stop_at(def, state, distance)) : creep;
  if (def.ground.acceleration != kInstant) least = std::max(least, creep);
  input.step.x = link.direction * std::max(link.direction * input.step.x, least);
  return input;
}

// A climb between walls may take more jumps or fewer than it did when it was found. So a body on a
// wall goes on with the leg that began nearest to it.
int LeapFollower::next_leg(const NavLink& link, const CharacterState& state) const {
  int next = leg_ + 1;
  const Vec at = state.position();
  const bool is_last = next == link.legs();
  if (state.moves.wall == 0 || (is_last ? state.velocity.y <= 0 || at.y <= link.end.y
                                        : link.leg(next).cue != Leg::Cue::wall))
    return next;
  std::int64_t least = is_last ? INT64_MAX : squared_length(link.leg(next).start - at);
  for (int index = 1; index < link.legs(); ++index) {
    const Leg& leg = link.leg(index);
    if (leg.cue != Leg::Cue::wall || std::abs(leg.start.x - at.x) > state.body.half().x ||
        squared_length(leg.start - at) >= least)
      continue;
    least = squared_length(leg.start - at);
    next = index;
  }
  return next;
}

bool LeapFollower::is_due(const NavLink& link, int index, const CharacterState& state) const {
  const Leg& leg = link.leg(index);
  const Tick after = leg.after + error_.presses[index % error_.presses.size()];
  switch (leg.cue) {
    case Leg::Cue::wall: return state.moves.wall != 0 && wall_ticks_ >= after;
    case Leg::Cue::spring: return was_thrown(state);
    default: return ticks_ >= std::max(after, 1);
  }
}

CharacterInput LeapFollower::steer(const Grid& grid, const CharacterDef& def, const NavLink& link,
                                   const CharacterState& state) const {
  const Leg& leg = link.leg(leg_);
  const Vec at = state.position();
  CharacterInput input{.run = link.runs};
  if (ticks_ < leg.swing_ticks) {
    input.step.x = leg.swing == 0 ? stick_to_stop_at(def, state, 0) : leg.swing * def.full_stick();
  } else if (leg.direction != 0) {
    input.step.x = leg.direction * def.full_stick();
  } else {
    const Fixed aim = leg.aim + (leg_ + 1 == link.legs() ? origin_of(grid, link.to_platform) : 0);
    const Fixed way = aim - leg.start.x;
    const Fixed most = std::abs(way) / 100 * kMaxAimErrorPercent;
    input.step.x =
        stick_to_stop_at(def, state, aim + sign(way) * std::clamp(error_.aim, -most, most) - at.x);
  }
  if (flew_ && link.grab.contains(at)) input.step.y = -def.speed;
  return input;
}

void LeapFollower::press(const CharacterDef& def, const Leg& leg, const CharacterState& state,
                         CharacterInput& input) {
  // A button that is still down must first come up.
  if (leg.press == Leg::Press::jump && state.moves.is_jump_down) return;
  has_pressed_ = true;
  input.jump = leg.press == Leg::Press::jump || (leg.hold > 0 && holds_jump(state));
  if (leg.press == Leg::Press::dash) {
    input.step = {leg.dash.x * def.full_stick(), leg.dash.y * def.full_stick()};
    input.dash = true;
  } else if (leg.press == Leg::Press::drop) {
    input = {{0, def.speed}, def.drop_through == DropThrough::down_and_jump};
  }
}

[[gnu::flatten]] CharacterInput LeapFollower::next(const Grid& grid, const CharacterDef& def,
                                                   const NavLink& link,
                                                   const CharacterState& state) {
  const Vec at = state.position() - Vec{origin_of(grid, link.from_platform), 0};
  still_ticks_ = std::exchange(last_position_, at) == at ? still_ticks_ + 1 : 0;
  if (phase_ != Phase::leaping) {
    if (const std::optional<CharacterInput> input = approach(grid, def, link, state)) return *input;
    phase_ = Phase::leaping;
    still_ticks_ = 0;
  }
  flew_ = flew_ || !state.has_footing(def);
  if (!flew_ && link.first.press == Leg::Press::none) return step_off(grid, def, link, state);

  bool releases = false;
  if (const int index = link.later.empty() ? 1 : next_leg(link, state);
      index < link.legs() && is_due(link, index, state)) {
    releases = link.leg(index).press == Leg::Press::jump && state.moves.is_jump_down;
    if (!releases) {
      leg_ = index;
      ticks_ = wall_ticks_ = 0;
      has_pressed_ = false;
    }
  }
  const Leg& leg = link.leg(leg_);
  CharacterInput input = steer(grid, def, link, state);
  if (has_pressed_) {
    input.jump = !releases && ticks_ < leg.hold + error_.hold && holds_jump(state);
    has_stalled_ = !flew_ && state.moves.dash == 0 && ticks_ > def.jump.buffer_ticks;
  } else {
    press(def, leg, state, input);
  }
  ticks_ += has_pressed_ ? 1 : 0;
  wall_ticks_ = state.moves.wall != 0 && ticks_ > 1 ? wall_ticks_ + 1 : 0;
  steering_lock_ = leg.cue == Leg::Cue::wall && ticks_ <= 1 ? INT32_MAX : state.moves.steering_lock;
  return input;
}

}  // namespace peril
