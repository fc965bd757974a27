#pragma once

#include "bot/rollout.h"
#include "world/player.h"

namespace peril {

// Chooses what the seeker does in the next moment. It keeps to its plan or its route while that
// looks safe. Otherwise it tries the moves that a person would, the most usual first, and takes
// the first that is good enough, or else the best. A leap is also tried early and late, so that it
// picks the wide window over the tight one.
class LocalPlanner {
 public:
  struct Decision {
    std::optional<Plan> plan;           // It has none if the present plan stands.
    const Sighting* culprit = nullptr;  // This foe put it off the route.
    int failed_link = -1;               // No way of taking this link of the route works.
    bool may_work_later = false;        // That link may depend on a hazard or a platform.
  };

  LocalPlanner(const BotNavData& nav_data, const Perception& perception,
               const Abilities& abilities);

  // `held` is the stick of the last tick. `hand` is -1 or 1, and decides which of two sidesteps
  // comes first.
  Decision decide(const PlanFollower& present, const PlanContext& context, const Router& router,
                  const Stakes& stakes, Vec held, int hand);
  std::int64_t take_ticks_imagined() { return rollout_.take_ticks_played(); }

 private:
  void decide_on_foot(const PlanFollower& present);
  void decide_in_air(const PlanFollower& present);
  bool still_stands(const PlanFollower& present);
  bool watch_walk(Vec step);
  std::optional<Plan> next_leap() const;
  void choose(const std::optional<Plan>& leap, Vec onward, bool has_danger);

  void try_leap_timings(const Plan& leap);
  void try_halts();
  void try_jumps(int forward, Tick wait);
  void try_retreats(int forward);
  void try_sidesteps(Vec onward);
  void try_steering();
  Plan jump(Tick wait, int stick, const Leg& leg) const;

  bool is_good_enough() const { return least_ <= good_enough_; }
  Cost seconds(double count) const {
    return rounded(count * perception_->def().tick_rate * kCostPerTick);
  }
  Cost total_of(const Outlook& outlook, Cost death) const;
  // Returns the outlook if all goes as meant.
  Outlook consider(const Plan& plan, double bother_seconds);
  Cost cost_of_errors(const Plan& plan, const Outlook& meant, Cost most);

  const BotNavData* nav_data_;
  const NavGraph* graph_;
  const Perception* perception_;
  const Abilities* abilities_;
  Rollout rollout_;
  Cost ruin_;

  // These outlast a decision. The present plan stands while it looks no worse than when chosen.
  Cost accepted_risk_ = 0;

  // The rest belong to the decision in hand.
  const PlanContext* context_ = nullptr;
  Stakes stakes_;
  Vec held_;
  int hand_ = 1;
  Decision decision_;
  Cost least_ = 0;
  Cost worry_ = 0;     // This much of `least_` is not the plan's time.
  Cost quickest_ = 0;  // No plan is taken to be quicker than this.
  Cost good_enough_ = 0;
};

}  // namespace peril
