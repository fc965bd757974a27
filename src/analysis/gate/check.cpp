#include "analysis/gate/check.h"

#include <set>

#include "analysis/gate/ranges.h"
#include "core/assert.h"
#include "sim/worker_pool.h"

namespace peril {
namespace {

constexpr std::int64_t kFirstLook = 500;  // episodes
// After a failure, play goes on to this many episodes, to find where and why.
constexpr std::int64_t kEpisodesToExplain = 2000;
// The main metric, which a team asks about first, gets this share of a scenario's false alarms.
constexpr double kMainMetricShare = 0.5;

// Takes the items of that episode from the front.
template <class Item>
std::span<const Item> take_own(std::span<const Item>& items, std::int64_t episode) {
  const std::span<const Item> own(items.begin(),
                                  std::ranges::upper_bound(items, episode, {}, &Item::episode));
  items = items.subspan(own.size());
  return own;
}

class EvidenceSink final : public Sink {
 public:
  EvidenceSink(Evidence& evidence, const std::function<void(std::int64_t)>& on_progress)
      : evidence_(&evidence), on_progress_(&on_progress) {}

  void take_incidents(std::span<const Incident> incidents) override { incidents_ = incidents; }
  void take(std::span<const Kill> kills, std::span<const Result> results) override {
    for (const Result& result : results)
      evidence_->add(result, take_own(kills, result.episode), take_own(incidents_, result.episode));
    (*on_progress_)(evidence_->episodes);
  }

 private:
  Evidence* evidence_;
  std::span<const Incident> incidents_;
  const std::function<void(std::int64_t)>* on_progress_;
};

// Returns the episode counts to judge at. At the baseline's own count, episodes can be paired.
std::set<std::int64_t> looks_for(const CheckPlan& plan, const Baseline* baseline) {
  std::set<std::int64_t> looks{plan.budget};
  for (std::int64_t look = kFirstLook; look < plan.budget; look *= 2) looks.insert(look);
  if (baseline && plan.stops_early && baseline->episodes < plan.budget)
    looks.insert(baseline->episodes);
  return looks;
}

void compare_digests(Check& result, const Baseline& baseline, const CheckPlan& plan) {
  const auto& [episodes, digest] = *result.evidence.digests.rbegin();
  const auto known = baseline.digests.find(episodes);
  if (plan.seed != baseline.seed || known == baseline.digests.end() ||
      result.differing_episodes > 0)
    return;
  const bool is_identical = known->second == digest &&
                            baseline.tick_rate == result.evidence.scenario->world_def.tick_rate;
  (is_identical ? result.identical_episodes : result.differing_episodes) = episodes;
  result.is_digest_wrong = plan.is_exact && !is_identical;
}

void judge(Check& result, const Baseline* baseline, const CheckPlan& plan, std::size_t looks) {
  const Evidence& evidence = result.evidence;
  const double alpha = CheckPlan::kFalseAlarmRate / plan.scenarios / static_cast<double>(looks);
  const std::size_t shifts =
      evidence.metrics.size() + evidence.persona_sums.size() + evidence.place_sums.size();
  const auto tests = static_cast<double>(evidence.expectations.size() + (baseline ? shifts : 0));
  const bool is_last = evidence.episodes == plan.budget;
  const Significance significance{
      alpha * (baseline ? 1 - kMainMetricShare : 1) / std::max(2.0, tests), is_last};
  result.ranges = judge_ranges(evidence, significance);
  result.playability = judge_playability(evidence, plan.is_goal_out_of_reach, significance);
  if (!baseline) return;
  compare_digests(result, *baseline, plan);
  result.shifts = judge_shifts(evidence, *baseline,
                               {plan.tolerances,
                                {alpha * kMainMetricShare, is_last},
                                significance,
                                plan.seed == baseline->seed,
                                result.is_identical() ? result.identical_episodes : 0});
}

Verdict worst_test(const Check& result) {
  return std::max({worst_of(result.ranges), worst_of(result.shifts), result.playability.verdict});
}

bool is_settled(const Check& result, const Baseline* baseline, const CheckPlan& plan) {
  const std::int64_t played = result.evidence.episodes;
  if (result.playability.verdict == Verdict::failed) return true;
  if (worst_test(result) == Verdict::unsure) return false;
  if (result.verdict() == Verdict::failed) return played >= kEpisodesToExplain;
  return !baseline || !plan.is_exact || played >= baseline->episodes;
}

}  // namespace

Verdict Check::verdict() const { return is_digest_wrong ? Verdict::failed : worst_test(*this); }

EpisodeSource simulated_episodes(std::uint64_t seed, int threads,
                                 std::function<void(std::int64_t)> on_progress) {
  return [=, on_progress = std::move(on_progress)](Evidence& evidence, std::int64_t episodes) {
    EvidenceSink sink(evidence, on_progress);
    const Tally tally =
        play_batch(*evidence.scenario, {seed, episodes, threads, evidence.episodes}, sink);
    evidence.add(tally.digest, tally.state_stats);
  };
}

Check check(Evidence evidence, const Baseline* baseline, const CheckPlan& plan,
            const EpisodeSource& source) {
  PERIL_ASSERT(plan.scenarios >= 1);
  Check result{std::move(evidence)};
  const std::set<std::int64_t> looks = looks_for(plan, baseline);
  for (const std::int64_t look : looks) {
    source(result.evidence, look - result.evidence.episodes);
    judge(result, baseline, plan, looks.size());
    if (plan.stops_early && is_settled(result, baseline, plan)) break;
  }
  result.was_cut_short =
      result.evidence.episodes < plan.budget && result.verdict() == Verdict::failed;
  return result;
}

}  // namespace peril
