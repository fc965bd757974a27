#pragma once

#include <cstdint>
#include <vector>

#include "learn/post_selector.h"

namespace peril {

// What a search may try.
enum class CandidateScope : std::uint8_t {
  all,
  heat,  // The only posts are those that the heat ranks first.
  posts  // Posts and routes alone, which a level can hold: no heat tactics and no weights.
};

// Candidates generates changes of policy that are worth a try.
class Candidates {
 public:
  Candidates(const Scenario& scenario, const InfluenceMap& influence, Random random,
             CandidateScope scope);

  bool has_learners() const { return !learners_.empty(); }

  // Returns up to `count` policies, none of which is `now` or another: whole plans from the heat,
  // mixtures of those with `now`, and changes of `now` at random.
  // `too_strong` is a policy that went too far, or is empty. Some of the draws lie near it.
  std::vector<std::vector<EnemyPolicy>> draw(const std::vector<EnemyPolicy>& now,
                                             const std::vector<EnemyPolicy>& too_strong,
                                             std::size_t count);

 private:
  using Team = std::vector<EnemyPolicy>;

  const Chart& chart_of(const Enemy& enemy) const {
    return scenario_->archetypes[enemy.archetype].program->chart();
  }
  std::vector<Team> plans(const Team& now);
  std::vector<int> some_learners(std::size_t most);
  Team mixture(Team now, const Team& other);
  Team mutation(Team now);
  void mutate_post(const Enemy& enemy, Team& team);
  void mutate_weights(const Enemy& enemy, std::vector<Fraction>& weights);

  const Scenario* scenario_;
  PostSelector selector_;
  Random random_;
  CandidateScope scope_;
  std::vector<int> learners_;  // The numbers of the enemies that have anything to learn.
};

}  // namespace peril
