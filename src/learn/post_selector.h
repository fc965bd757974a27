#pragma once

#include <map>
#include <vector>

#include "chart/post_rules.h"
#include "core/random.h"
#include "sim/policy.h"

namespace peril {

struct PlanStyle {
  int spacing = 3;  // cells, between posts
  // If false, an enemy that does better where it is than at any post stays there.
  bool moves_everyone = false;
  // No post lies in this first share of the ground that the player uses.
  double skipped_share = 0;
};

// PostSelector chooses posts from the heat alone, without playing.
class PostSelector {
 public:
  // The arguments must outlive this object.
  PostSelector(const Scenario& scenario, const InfluenceMap& influence)
      : scenario_(&scenario), influence_(&influence) {}

  bool can_learn(const Enemy& enemy) const { return actor_def_of(enemy).cunning > 0; }
  bool can_move(const Enemy& enemy) const {
    return can_learn(enemy) && actor_def_of(enemy).posting != Posting::none;
  }

  // Returns whether the chart of the enemy, or of anything that it spawns, reads the heat.
  bool can_read_heat(const Enemy& enemy) const;
  bool has_use_for_heat(const Enemy& enemy) const {
    return !influence_->is_blank() && can_read_heat(enemy);
  }

  // Returns a policy for every enemy. Each in turn, the worst placed first, takes the best free
  // post.
  std::vector<EnemyPolicy> plan();
  // Plans anew for only these enemies, around the posts that the others have in `policy`.
  void replan(std::vector<int> enemies, std::vector<EnemyPolicy>& policy, PlanStyle style = {});

  // Puts first the enemies near whose places, under that policy, the heat shows the fewest kills.
  void sort_by_kills(std::vector<int>& enemies, const std::vector<EnemyPolicy>& policy) const;

  // Draws a post, weighted by its score, from anywhere or from within `reach` cells of `near`.
  std::optional<Post> draw(const Enemy& enemy, Random& random, std::optional<Vec> near = {},
                           int reach = 0);
  // Returns the place within `reach` cells of the enemy's start that threatens about that share of
  // the most traffic that any does. Places near those that are `taken` count for less.
  static constexpr int kAnyReach = 4096;
  std::optional<Vec> place_threatening(const Enemy& enemy, double share, int reach,
                                       const std::vector<Vec>& taken = {});
  Post post_at(const Enemy& enemy, Vec place, std::optional<Angle> facing = {}) const;
  // Returns whether the enemy may stand at the post, can get there, and has any route that it
  // needs.
  bool is_valid_post(const Enemy& enemy, const Post& post);

 private:
  const ActorDef& actor_def_of(const Enemy& enemy) const {
    return scenario_->archetypes[enemy.archetype].def;
  }
  PostRules rules_for(const Enemy& enemy) const;
  std::optional<Vec> place_for(const Enemy& enemy, int cell);
  bool can_get_to(const Enemy& enemy, Vec place);
  const std::vector<double>& cell_scores(const Enemy& enemy);
  std::vector<double> own_place_scores();
  std::optional<Vec> best_place(const Enemy& enemy, const std::vector<double>& vacancy,
                                double min_score);
  std::vector<double> vacancy_past(double share) const;
  void reduce_vacancy(const Enemy& enemy, Vec place, int spacing,
                      std::vector<double>& vacancy) const;

  const Scenario* scenario_;
  const InfluenceMap* influence_;
  std::map<int, std::vector<double>> scores_;  // The key is an attack's reach.
  // The key is the grid and the size.
  std::map<std::array<int, 3>, ClearanceGrid> clearance_grids_;
};

}  // namespace peril
