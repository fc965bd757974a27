#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "learn/candidates.h"
#include "learn/learning.h"

namespace peril {

// SearchState is a policy with the counts that it came from, which a heat file stores.
struct SearchState {
  LearnedPolicy policy;
  Heat evidence;
  Counts avoided_deaths;
};

struct SearchPlan {
  int max_rounds = 0;
  std::optional<MetricTarget> target;  // Without one, the enemies get as deadly as they may.
  bool is_fair = true;
  bool alternates = false;  // Candidates also meet the player that adapted in the last round.
  CandidateScope scope = CandidateScope::all;

  // What a search costs at most, in runs.
  double runs() const;
};

struct SearchResult {
  std::vector<SearchState> kept;  // Each is better than the one before.
  std::vector<Round> rounds;
};

// Searches for policies. Each round races candidates from the heat, and keeps the winner if it is
// better and fair on other seeds. It never plays the seed of the context's batch.
class PolicySearch {
 public:
  // This plays the enemies as they are, which all searches start from. The arguments must outlive
  // it.
  PolicySearch(Evaluator& evaluator, const Players& players, const SearchPlan& plan);

  // The enemies as they are, and the player as it adapts to them.
  const SearchState& unlearned() const { return start_.state; }

  // The enemies see the heat through the filter, by which a control replaces it.
  using HeatFilter = std::function<Heat(const Heat&)>;
  SearchResult run(const std::string& title, const HeatFilter& filter);

 private:
  struct Tested {
    SearchState state;
    Heat heat;
    Assessment assessment;
  };

  // How likely a candidate is to pass each rule of fairness.
  struct Chances {
    double of_wins = 1;
    double of_spawn_deaths = 1;

    double of_both() const { return of_wins * of_spawn_deaths; }
    bool is_likely() const { return of_both() >= 0.5; }
  };

  Tested test(SearchState state);
  void test_other_players(Tested& tested);
  std::vector<SearchState> finalists(const Tested& best, const Heat& evidence, Round& round,
                                     double runs);
  Entrant entrant_of(const LearnedPolicy& policy, int round);
  Chances chances_of(const Results& results) const;
  bool goes_too_far(const Results& results) const;
  double loss_of(const Results& results, const Tested& best) const;
  bool is_better(const Tested& challenger, const Tested& best) const;
  bool is_on_target(const Tested& best) const;
  Unfairness unfairness_in(const Tested& challenger);
  Round play_round(int number, const Heat& evidence, double runs, Tested& best);

  Evaluator* evaluator_;
  const Players* players_;
  const SearchPlan* plan_;
  Tested start_;
  Assessment rechecked_start_;
  // The scenario's own player must win this often, or the expert would likely win too seldom.
  double least_wins_ = 0;
  std::vector<EnemyPolicy> too_strong_;  // This went too far in the last race, if any did.
};

}  // namespace peril
