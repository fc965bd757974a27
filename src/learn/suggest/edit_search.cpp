#include "learn/suggest/edit_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/obstacle_areas.h"
#include "core/text.h"
#include "learn/fairness.h"
#include "learn/suggest/proposals.h"

namespace peril {
namespace {

// These are in runs.
constexpr double kSurveyRuns = 0.4;
constexpr double kBaselineRuns = 0.8;
constexpr double kFirstScreeningRuns = 2.4;
constexpr double kLaterScreeningRuns = 0.9;
constexpr double kProbeRuns = 0.1;
constexpr double kSettlingRuns = 0.6;
constexpr double kLeastRunsOfARound = kLaterScreeningRuns + 2 * kSettlingRuns;

constexpr int kMaxChanges = 4;
constexpr std::size_t kFirstSurvivors = 5;
constexpr std::size_t kLaterSurvivors = 3;
constexpr std::size_t kLaterEntrants = 8;
constexpr int kMaxSettlingSteps = 3;
// An edit this many standard errors outside the tolerance is not worth more episodes.
constexpr double kHopelessErrors = 2;
// One that is this many inside it will likely stay there on fresh seeds.
constexpr double kSafeErrors = 1.5;

// In screening, an idea is worth its share of the way that is left to the target. Each unit of size
// takes about this share off that.
constexpr double kScreeningLossOfSize = 0.06;
// Its promise adds to that, but for less once it has played more than a few episodes.
constexpr double kScreeningWorthOfPromise = 0.3;
constexpr double kEpisodesOfAPromise = 20;
// A change is built on only if it goes this share of the way that was left.
constexpr double kLeastGainOfAChange = 0.1;
// Once an edit is on target, a smaller one is built on only if it has come this far.
constexpr double kLeastHeadwayOfARival = 0.25;
constexpr double kProgressOfAnOvershoot = 2;
constexpr double kSizeOfTheSmallestChange = 1;
// Later, a loss is in tolerances.
constexpr double kLossOfSize = 0.1;
// An episode may have this many more faults, and any beyond count as a loss.
constexpr double kFaultSlack = 0.02;
// An edit that kills players just after they spawn counts as this much larger.
constexpr double kRankOfKillingAtSpawn = 10;
constexpr double kLossOfFaults = 20;

constexpr int kHalvings = 20;
constexpr int kMostLivesCounted = 100;

// Returns the deaths in a try that go with a win rate, if each life is as likely to be lost.
double deaths_at(double win_rate, int lives) {
  double low = 0;
  double high = 1;
  double deaths = 0;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double chance = (low + high) / 2;
    double all_lost = 1;
    deaths = 0;
    for (int life = 0; life < std::min(lives, kMostLivesCounted); ++life)
      deaths += all_lost *= chance;
    (all_lost < 1 - win_rate ? low : high) = chance;
  }
  return deaths;
}

}  // namespace

EditSearch::EditSearch(const LoadedScenario& loaded, const Locks& locks, const MetricTarget& target,
                       Evaluator& evaluator, bool is_easing)
    : scenario_(&loaded.scenario), target_(&target), evaluator_(&evaluator), is_easing_(is_easing) {
  const SearchContext& context = evaluator.context();
  const std::uint64_t seed = context.seed_for("editing");
  Scenario surveyed = copy_of(loaded);
  surveyed.obstacle_map = map_obstacles(surveyed, loaded.objects);
  const LevelSurvey survey(
      loaded, locks, evaluator.survey(surveyed, seed, context.episodes_in(kSurveyRuns)), is_easing);
  original_ = std::make_unique<EditedLevel>(loaded, evaluator, seed, survey.played.results);
  original_->entrant().extend_to(context.episodes_in(kBaselineRuns));
  start_ = value_of(target.metric.formula, original_->results());
  proposals_ = all_proposals(survey);
}

EditedLevel* EditSearch::level_at(const Candidate& candidate, int step) {
  if (step < 0 || step >= std::ssize(candidate.proposal->steps)) return nullptr;
  const Change& change = candidate.proposal->steps[step];
  const auto [entry, is_new] = levels_.try_emplace({candidate.base, &change});
  if (is_new && !candidate.base->clashes_with(change)) entry->second = candidate.base->with(change);
  if (is_new && entry->second) played_.push_back({candidate.base, candidate.proposal, step});
  return entry->second.get();
}

Mean EditSearch::estimate_of(const EditedLevel& level) const {
  return estimate_beside(target_->metric.formula, level.results(), original_->results());
}

// Returns the share of the way from the level as it is to the target.
double EditSearch::progress_of(const EditedLevel& level) const {
  const double value = estimate_of(level).value;
  // A metric such as the time to win loses its value on a level that is made too hard.
  if (std::isnan(value)) return is_easing_ || std::isnan(start_) ? 0 : kProgressOfAnOvershoot;
  return std::isnan(start_) || start_ == target_->value
             ? 1
             : (value - start_) / (target_->value - start_);
}

// With several lives or hearts, a change shows in the harm long before it does in the wins.
double EditSearch::headway_of(const EditedLevel& level) const {
  const double progress = progress_of(level);
  if (target_->metric.formula.count != Measure::won) return progress;
  const Score cost = cost_of_a_try(*scenario_);
  // A death counts twice in that cost: once as itself, and once as the health that it took.
  const double way = 2 * deaths_at(target_->value, scenario_->player.lives) -
                     mean_score(original_->results(), cost).value;
  if (is_easing_ ? way >= 0 : way <= 0) return progress;
  const double rise = paired_rise(original_->results(), level.results(), cost).value;
  // Past half of the way this nears 1, since harm alone never shows that the target is reached.
  const double share = rise / way;
  return std::max(progress, share <= 0.5 ? share : 1 - 0.25 / share);
}

// Returns the share of the way from `base` to the target.
double EditSearch::gain_over(const EditedLevel& base, const EditedLevel& level) const {
  const double before = headway_of(base);
  return (headway_of(level) - before) / std::max(kLeastGainOfAChange, 1 - before);
}

// A further change must add to what the earlier ones do.
bool EditSearch::earns_its_place(const Candidate& candidate) {
  const EditedLevel& level = best_of(candidate);
  const double added = std::abs(estimate_of(level).value - estimate_of(*candidate.base).value);
  return progress_of(level) > progress_of(*candidate.base) && faults_of(level) == 0 &&
         !(added < kAim * target_->tolerance());
}

// Returns how far a score surely rose by more than the slack.
double EditSearch::excess_of(const EditedLevel& level, const Score& score, double slack) const {
  const Mean rise = paired_rise(original_->results(), level.results(), score);
  return std::max(0.0, rise.value - rise.error - slack);
}

// An edit must not work by confusing the bot.
double EditSearch::faults_of(const EditedLevel& level) const {
  const auto bot_faults = [](const Result& result) {
    return static_cast<double>(result.measures[Measure::stuck] +
                               result.measures[Measure::stranded]);
  };
  return excess_of(level, bot_faults, kFaultSlack);
}

// Deaths at the spawn may double, since a harder level has more deaths everywhere.
double EditSearch::rank_of(const EditedLevel& level) const {
  const Score spawn_deaths = score_of(Measure::spawn_deaths);
  const double usual = mean_score(original_->results(), spawn_deaths).value;
  const bool kills_at_spawn =
      scenario_->keep_off != 0 && excess_of(level, spawn_deaths, kFaultSlack + usual) > 0;
  return level.rank() + (kills_at_spawn ? kRankOfKillingAtSpawn : 0);
}

// An edit that few episodes speak for counts as further off, by its error.
double EditSearch::loss_of(const EditedLevel& level) const {
  const Mean estimate = estimate_of(level);
  return std::max(kAim / 2, target_->miss(estimate.value)) + estimate.error / target_->tolerance() +
         kLossOfSize * rank_of(level) + kLossOfFaults * faults_of(level);
}

bool EditSearch::is_settled(const EditedLevel& level) const {
  return std::ssize(level.results()) >= evaluator_->context().episodes_in(kSettlingRuns);
}

// Near a win rate of 0 or 1 there is little luck, so an edit may be further off and still be safe.
bool EditSearch::is_near_target(const EditedLevel& level) const {
  const Mean estimate = estimate_of(level);
  const double safe =
      is_settled(level) ? 1 - kSafeErrors * estimate.error / target_->tolerance() : 0;
  return target_->miss(estimate.value) <= std::max(kAim, safe);
}

bool EditSearch::is_on_target(const EditedLevel& level) const {
  return is_settled(level) && is_near_target(level) && faults_of(level) == 0;
}

// A few episodes that all end alike show no error, so it is taken to be at least that of one more.
bool EditSearch::is_hopeless(const EditedLevel& level) const {
  const Mean estimate = estimate_of(level);
  const double error = std::max(estimate.error, 1 / static_cast<double>(level.results().size()));
  return target_->miss(estimate.value) > 1 + kHopelessErrors * error / target_->tolerance();
}

bool EditSearch::falls_short(const EditedLevel& level) const {
  return progress_of(level) < 1 && !is_near_target(level);
}

// A run is kept back for measuring each edit that is on target, or else the nearest one.
bool EditSearch::can_afford(double runs) {
  const auto kept_back = std::clamp<std::size_t>(count_on_target(HUGE_VAL), 1, wanted_);
  return evaluator_->runs_spent() +
             (runs + static_cast<double>(kept_back)) * evaluator_->cost_of_a_run() <=
         budget_;
}

// Returns every candidate that has a step, the best first.
std::vector<EditSearch::Candidate> EditSearch::screen(EditedLevel& base,
                                                      const std::vector<const Proposal*>& proposals,
                                                      double runs, std::size_t survivors) {
  std::vector<Candidate> candidates;
  std::vector<Entrant*> entrants;
  for (const Proposal* proposal : proposals) {
    Candidate candidate{&base, proposal, static_cast<int>(proposal->steps.size()) - 1};
    while (candidate.step >= 0 && !level_at(candidate, candidate.step)) --candidate.step;
    if (candidate.step >= 0)
      entrants.push_back(&best_of(candidates.emplace_back(candidate)).entrant());
  }
  evaluator_->report(fmt::format("Trying {}{}", counted(std::ssize(candidates), "idea"),
                                 base.changes().empty() ? "" : " for one more change"));
  const auto loss = [&](std::size_t index) {
    const Candidate& candidate = candidates[index];
    const EditedLevel& level = best_of(candidate);
    // An idea that goes far past the target will need only one of its milder steps.
    const double gain = gain_over(base, level);
    const double mildest = candidate.proposal->steps.front().size;
    const double size =
        mildest + (candidate.proposal->steps[candidate.step].size - mildest) / std::max(1.0, gain);
    const double doubt =
        std::min(1.0, kEpisodesOfAPromise / static_cast<double>(level.results().size()));
    return -std::min(1.0, gain) / (1 + kScreeningLossOfSize * size) -
           kScreeningWorthOfPromise * doubt * candidate.proposal->promise;
  };
  const auto goes_too_far = [&](std::size_t index) {
    const EditedLevel& level = best_of(candidates[index]);
    return progress_of(level) > 1 && is_hopeless(level);
  };
  std::vector<Candidate> ranked;
  for (const std::size_t index :
       race(entrants, evaluator_->episodes_for(runs), survivors, loss, goes_too_far))
    ranked.push_back(candidates[index]);
  return ranked;
}

// Finds roughly the mildest step that reaches the target, or the one before if that is nearer.
void EditSearch::bisect(Candidate& candidate) {
  if (falls_short(best_of(candidate))) return;
  int short_step = -1;
  for (int high = candidate.step; high - short_step > 1 && can_afford(kProbeRuns);) {
    const int middle = (short_step + high) / 2;
    EditedLevel* level = level_at(candidate, middle);
    if (level) level->entrant().extend_to(evaluator_->context().episodes_in(kProbeRuns));
    if (!level || falls_short(*level)) {
      short_step = middle;
    } else {
      candidate.step = high = middle;
    }
  }
  const EditedLevel* milder = level_at(candidate, short_step);
  if (milder && loss_of(*milder) < loss_of(best_of(candidate))) candidate.step = short_step;
}

// If even the mildest step of a further change goes too far, that change is made first, and the
// one before it is then made milder.
void EditSearch::swap_if_too_coarse(Candidate& candidate) {
  const EditedLevel& level = best_of(candidate);
  if (candidate.base == original_.get() || candidate.step > 0 || progress_of(level) < 1 ||
      is_near_target(level))
    return;
  const Candidate earlier = *std::ranges::find_if(
      played_, [&](const Candidate& other) { return &best_of(other) == candidate.base; });
  Candidate swapped{level_at({earlier.base, candidate.proposal}, 0), earlier.proposal,
                    earlier.step};
  if (earlier.step == 0 || !swapped.base || !level_at(swapped, swapped.step)) return;
  const std::int64_t episodes = evaluator_->context().episodes_in(kProbeRuns);
  swapped.base->entrant().extend_to(episodes);
  if (!falls_short(*swapped.base)) return;
  best_of(swapped).entrant().extend_to(episodes);
  bisect(candidate = swapped);
}

// Plays the best step at length, and moves to its neighbour for as long as it proves to be off.
void EditSearch::settle(Candidate& candidate) {
  int step = candidate.step;
  for (int moves = 0, direction = 0; moves < kMaxSettlingSteps && can_afford(kSettlingRuns);
       ++moves, step += direction) {
    EditedLevel* level = level_at(candidate, step);
    if (!level || (!level->results().empty() && is_hopeless(*level))) return;
    level->entrant().extend_to(evaluator_->context().episodes_in(kSettlingRuns));
    if (loss_of(*level) < loss_of(best_of(candidate))) candidate.step = step;
    const int toward = progress_of(*level) < 1 ? 1 : -1;
    if (is_on_target(*level) || std::exchange(direction, toward) == -toward) return;
  }
}

std::size_t EditSearch::count_on_target(double worst_rank) {
  return std::ranges::count_if(finalists_, [&](const Candidate& candidate) {
    return is_on_target(best_of(candidate)) && rank_of(best_of(candidate)) <= worst_rank;
  });
}

void EditSearch::play_round(std::vector<Candidate> candidates) {
  for (Candidate& candidate : candidates) {
    bisect(candidate);
    swap_if_too_coarse(candidate);
  }
  std::ranges::stable_sort(candidates, {},
                           [&](const Candidate& one) { return loss_of(best_of(one)); });
  for (Candidate& candidate : candidates) {
    if (count_on_target(rank_of(best_of(candidate))) < wanted_) settle(candidate);
    if (!earns_its_place(candidate)) continue;
    finalists_.push_back(candidate);
    evaluator_->report(fmt::format("  {}{}: about {}",
                                   candidate.base->changes().empty() ? "" : "also ",
                                   best_of(candidate).changes().back().change->text,
                                   target_->text_of(estimate_of(best_of(candidate)).value)));
  }
}

// It must have more changes than the last round's base, and have played enough to be trusted. One
// that could still end smaller than all that are on target comes first.
EditedLevel* EditSearch::best_that_falls_short(const EditedLevel& last) {
  const bool has_one = count_on_target(HUGE_VAL) > 0;
  const auto is_rival = [&](const EditedLevel* level) {
    return count_on_target(rank_of(*level) + kSizeOfTheSmallestChange) == 0 &&
           headway_of(*level) >= kLeastHeadwayOfARival;
  };
  const auto worth = [&](const EditedLevel* level) {
    return std::pair{
        has_one && is_rival(level),
        headway_of(*level) / (1 + kScreeningLossOfSize * std::max(0.0, rank_of(*level)))};
  };
  EditedLevel* best = nullptr;
  for (const Candidate& candidate : played_) {
    EditedLevel* level = &best_of(candidate);
    if (level->changes().size() > last.changes().size() &&
        std::ssize(level->results()) >= evaluator_->episodes_for(kProbeRuns) &&
        falls_short(*level) && headway_of(*level) > headway_of(last) &&
        gain_over(*candidate.base, *level) >= kLeastGainOfAChange && faults_of(*level) == 0 &&
        (!best || worth(level) > worth(best)))
      best = level;
  }
  // Larger edits than one that is on target are worth only a second round.
  const bool wants_more = last.changes().empty() && count_on_target(HUGE_VAL) < wanted_;
  return best && (!has_one || wants_more || is_rival(best)) ? best : nullptr;
}

std::vector<EditedLevel*> EditSearch::run(double budget, std::size_t wanted) {
  budget_ = budget;
  wanted_ = wanted;
  std::vector<const Proposal*> proposals;
  proposals.reserve(proposals_.size());
  for (const Proposal& proposal : proposals_) proposals.push_back(&proposal);
  EditedLevel* base = original_.get();
  for (int round = 0; round < kMaxChanges && base; ++round) {
    const std::size_t survivors = round == 0 ? kFirstSurvivors : kLaterSurvivors;
    std::vector<Candidate> candidates =
        screen(*base, proposals, round == 0 ? kFirstScreeningRuns : kLaterScreeningRuns, survivors);
    if (round == 0) ideas_tried_ = candidates.size();
    proposals.clear();
    for (const Candidate& candidate : candidates) {
      // Fewer lives may do nothing alone, and yet multiply what another change does.
      const bool is_of_player =
          std::ranges::count(candidate.proposal->steps.front().subjects, "player") > 0;
      if (proposals.size() < kLaterEntrants || is_of_player)
        proposals.push_back(candidate.proposal);
    }
    candidates.resize(std::min(candidates.size(), survivors));
    play_round(std::move(candidates));
    if (!can_afford(kLeastRunsOfARound)) break;
    base = best_that_falls_short(*base);
    std::erase_if(proposals, [&](const Proposal* proposal) {
      return base && std::ranges::any_of(proposal->steps, [&](const Change& step) {
               return &step == base->changes().back().change;
             });
    });
  }
  std::vector<EditedLevel*> best;
  best.reserve(finalists_.size());
  for (const Candidate& candidate : finalists_) {
    if (!is_on_target(*candidate.base)) best.push_back(&best_of(candidate));
  }
  std::ranges::stable_sort(best, {}, [&](const EditedLevel* level) {
    return std::pair{!is_on_target(*level), loss_of(*level)};
  });
  best.resize(std::min(best.size(), wanted));
  return best;
}

}  // namespace peril
