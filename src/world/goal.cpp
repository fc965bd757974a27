#include "world/goal.h"

namespace peril {

bool GoalProgress::advance(const std::vector<GoalStep>& goal, const World& world) {
  while (done_ < goal.size() && is_done(goal[done_], world)) {
    ++done_;
    since_ = world.tick();
  }
  return !goal.empty() && done_ == goal.size();
}

bool GoalProgress::is_done(const GoalStep& step, const World& world) const {
  if (step.kind == GoalStep::Kind::reach) return step.zone.overlaps(world.player().body.box());
  if (step.kind == GoalStep::Kind::survive) return world.tick() - since_ >= step.time;
  return std::ranges::count_if(step.members, [&](int member) {
           return step.kind == GoalStep::Kind::collect ? world.is_done(member)
                                                       : !world.actor(member).is_fighter();
         }) >= step.count;
}

}  // namespace peril
