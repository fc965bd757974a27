#pragma once

#include <utility>

#include "bot/plan.h"
#include "bot/rollout_tree.h"
#include "bot/router.h"

namespace peril {

// How the seeker expects a plan to go.
struct Outlook {
  Cost risk = 0;
  Cost time = 0;          // The plan's own time, and that of the route from where it ends.
  bool is_fatal = false;  // It ends in a fall, or where no way leads on.
  bool is_hurt = false;   // It touches a hazard that never rests.
  const Sighting* culprit = nullptr;
  bool gains = false;  // It ends nearer to the end of the route.
  Tick hit_after = 0;  // A foe hits it this long into the plan. It is 0 if none does.
};

// Plays a plan through in the seeker's head, with the real controller, and with the foes going on
// as they were seen to go.
class Rollout {
 public:
  static constexpr double kHorizonSeconds = 0.7;

  Rollout(const BotNavData& nav_data, const Perception& perception);

  // Call this before the rollouts of one decision.
  void prepare(const PlanContext& context, const Router& router, const Stakes& stakes);
  // Later rollouts heed what may come into `range` within that time. Returns whether anything may.
  bool watch(const Box& range, Tick ticks);
  // The same, for a range that holds any dodge, and all of that plan.
  bool watch_all(const Plan& plan = {});
  // Gives up, with a time of kNoPath, once the risk is past `most_risk`.
  Outlook play(const PlanFollower& follower, Cost most_risk);
  // The route's time from where the player is.
  Cost time_left() const { return time_left_; }
  bool has_moving_things() const { return has_traps_; }
  // Returns the ticks that it has played since the last call.
  std::int64_t take_ticks_played() { return std::exchange(ticks_played_, 0); }
  Tick horizon() const { return horizon_; }

 private:
  struct Run {
    PlanFollower follower;
    RolloutTree::Node* node;
    Tick ticks = 0;

    const RolloutState& state() const { return node->state; }
  };

  bool step(Run& run);
  void play_move(const RolloutMove& move, Tick ticks, const CharacterState& before,
                 RolloutState& state);
  bool is_settled(const Run& run) const;
  bool may_slide_off(const Run& run) const;
  bool brakes_safely(Run& run);
  Cost risk_from_traps(const Box& box, Tick tick, bool& is_on_trap) const;
  Cost time_left_at(const Grid& grid, const CharacterState& state, Tick tick) const;

  const BotNavData* nav_data_;
  const NavGraph* graph_;
  const Perception* perception_;
  Tick horizon_;
  Tick longest_;
  ForwardModel model_;
  Threats threats_;
  RolloutTree tree_;
  std::int64_t ticks_played_ = 0;

  // The rest belong to the decision in hand.
  PlanContext context_;
  const Router* router_ = nullptr;
  Stakes stakes_;
  Tick level_tick_ = 0;
  bool has_traps_ = false;
  Cost tick_cost_ = 0;
  Cost time_left_ = 0;
};

}  // namespace peril
