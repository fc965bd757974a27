#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/metric_target.h"
#include "learn/suggest/edited_level.h"
#include "learn/suggest/locks.h"

namespace peril {

// Chooses among the proposals. A round races each at its strongest, where an effect shows soonest,
// and then looks along the steps of the best few for the one that lands on the target. If too few
// do, the next round adds a second change to the best that fell short.
class EditSearch {
 public:
  // An edit is on target this near it, so that fresh seeds still land within the tolerance.
  static constexpr double kAim = 0.5;  // tolerances

  // This plays the level as it is, for the proposals. The arguments must outlive it.
  EditSearch(const LoadedScenario& loaded, const Locks& locks, const MetricTarget& target,
             Evaluator& evaluator, bool is_easing);

  // Returns up to `wanted` edits, the best first. It leaves room for measuring them within the
  // evaluator's `budget`, which is in runs.
  std::vector<EditedLevel*> run(double budget, std::size_t wanted);
  // Of the edits that are on target, the one with the least comes first. It must have played.
  double rank_of(const EditedLevel& level) const;
  std::size_t ideas_tried() const { return ideas_tried_; }

 private:
  // One proposal applied to one level, at one of its steps.
  struct Candidate {
    EditedLevel* base;
    const Proposal* proposal;
    int step;  // This is the best so far.
  };

  EditedLevel* level_at(const Candidate& candidate, int step);
  EditedLevel& best_of(const Candidate& candidate) { return *level_at(candidate, candidate.step); }
  Mean estimate_of(const EditedLevel& level) const;
  double progress_of(const EditedLevel& level) const;
  double headway_of(const EditedLevel& level) const;
  double gain_over(const EditedLevel& base, const EditedLevel& level) const;
  bool earns_its_place(const Candidate& candidate);
  double excess_of(const EditedLevel& level, const Score& score, double slack) const;
  double faults_of(const EditedLevel& level) const;
  double loss_of(const EditedLevel& level) const;
  bool is_settled(const EditedLevel& level) const;
  bool is_near_target(const EditedLevel& level) const;
  bool is_on_target(const EditedLevel& level) const;
  bool is_hopeless(const EditedLevel& level) const;
  bool falls_short(const EditedLevel& level) const;
  bool can_afford(double runs);

  std::vector<Candidate> screen(EditedLevel& base, const std::vector<const Proposal*>& proposals,
                                double runs, std::size_t survivors);
  void bisect(Candidate& candidate);
  void swap_if_too_coarse(Candidate& candidate);
  void settle(Candidate& candidate);
  void play_round(std::vector<Candidate> candidates);
  std::size_t count_on_target(double worst_rank);
  EditedLevel* best_that_falls_short(const EditedLevel& last);

  const Scenario* scenario_;
  const MetricTarget* target_;
  Evaluator* evaluator_;
  bool is_easing_;
  std::unique_ptr<EditedLevel> original_;
  double start_ = 0;  // This is the metric on the level as it is.
  Proposals proposals_;
  std::size_t ideas_tried_ = 0;
  double budget_ = 0;  // runs
  std::size_t wanted_ = 1;
  // A change that cannot be made has a null level.
  std::map<std::pair<const EditedLevel*, const Change*>, std::unique_ptr<EditedLevel>> levels_;
  std::vector<Candidate> played_;  // Each is at the step that made one level.
  std::vector<Candidate> finalists_;
};

}  // namespace peril
