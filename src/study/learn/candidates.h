#pragma once

#include <vector>

#include "sim/planner.h"

namespace peril {

// Changes that are worth a try. Each list starts with the lessons as they are, and holds no two
// alike.
class Candidates {
 public:
  // Without `explores`, the only posts tried are those that the heat ranks first.
  Candidates(const Scenario& scenario, const Lore& lore, Random random, bool explores)
      : scenario_(&scenario), planner_(scenario, lore), random_(random), explores_(explores) {}

  // The enemies that have anything to learn.
  std::vector<int> learners() const;

  std::vector<Lessons> for_team(const Lessons& now);
  std::vector<Lessons> for_enemy(const Lessons& now, int index);

 private:
  const Program& program_of(const Enemy& enemy) const {
    return *scenario_->breeds[enemy.breed].program;
  }
  std::vector<std::optional<Post>> posts_for(const Enemy& enemy, const std::vector<Orders>& orders);
  std::vector<Share> other_favours(const Enemy& enemy, std::vector<Share> favours);

  const Scenario* scenario_;
  Planner planner_;
  Random random_;
  bool explores_;
};

}  // namespace peril
