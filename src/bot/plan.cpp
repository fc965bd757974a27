#include "bot/plan.h"

namespace peril {
namespace {

using Step = Plan::Step;

}  // namespace

void PlanFollower::begin(const Plan& plan, const PlanError& error, Vec held) {
  *this = {};
  plan_ = plan;
  held_ = held;
  late_ticks_ = error.follow_through;
  leap_ = LeapFollower(plan.phase, error.leap);
  if (error.heading != 0 && plan.stick != Vec{})
    plan_.stick = heading_of(angle_of(plan.stick) + error.heading).times(length(plan.stick));
  // A leap that is timed by its take-off has the error of its start in that.
  if (is_leap() && plan.phase != LeapFollower::Phase::leaping) return;
  if (is_leap() && plan.ticks > 0) {
    first_ticks_ = plan.ticks + error.start;
    return;
  }
  lag_ = std::max(error.start, 0);
  if (plan.ticks > 0) first_ticks_ = std::max(1, plan.ticks + error.leap.hold);
}

PlanFollower PlanFollower::as_meant() const {
  PlanFollower meant = *this;
  meant.lag_ = meant.late_ticks_ = 0;
  meant.leap_.set_error({});
  if (ticks_ <= first_ticks_) meant.first_ticks_ = plan_.ticks;
  return meant;
}

bool PlanFollower::is_committed(const PlanContext& context, const CharacterState& state) const {
  return is_leap() && (ticks_ >= plan_.ticks || has_taken_off()) &&
         leap_.is_at_takeoff(*context.route.grid, context.route.graph->config().character,
                             plan_.link, state) &&
         (plan_.link.first.press != Leg::Press::none || has_taken_off());
}

CharacterInput PlanFollower::next(const PlanContext& context, const CharacterState& state) {
  CharacterInput input{held_};
  if (lag_ > 0) {
    --lag_;
  } else if (ticks_++ < first_ticks_) {
    input = take(plan_.first, context, state);
    input.dash = plan_.dashes && ticks_ == 1;
  } else if (is_leap()) {
    return leap(context, state);
  } else {
    // Nobody halts on a trap, once under way.
    const bool goes_on = plan_.then == Step::halt && plan_.ticks > 0 &&
                         plan_.first == Step::route && context.traps->any_at(state.body.box());
    input = take(goes_on ? Step::route : plan_.then, context, state);
  }
  input.run = is_leap() ? plan_.link.runs : context.runs;
  input.sneak = context.sneaks && !plan_.is_dodge() && !is_leap();
  return input;
}

CharacterInput PlanFollower::take(Step step, const PlanContext& context,
                                  const CharacterState& state) {
  const CharacterDef& def = context.route.graph->config().character;
  if (step == Step::stick) return {plan_.stick};
  const bool rests = context.rests_at(state.position()) && !context.traps->any_at(state.body.box());
  if (step == Step::route && !rests) return path_.next(context.route, state);
  return def.falls ? CharacterInput{{stick_to_stop_at(def, state, 0), 0}} : CharacterInput{};
}

CharacterInput PlanFollower::leap(const PlanContext& context, const CharacterState& state) {
  const CharacterDef& def = context.route.graph->config().character;
  const Grid& grid = *context.route.grid;
  if (!has_landed() && !leap_.is_over(def, state)) return leap_.next(grid, def, plan_.link, state);
  ++landed_ticks_;
  if (is_done(context)) return take(Step::route, context, state);
  CharacterInput input = leap_.steer(grid, def, plan_.link, state);
  // It would otherwise step off a ladder as soon as it had caught it.
  if (state.climbing) input.step = {};
  return input;
}

}  // namespace peril
