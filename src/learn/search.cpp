#include "learn/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/phrase.h"

namespace peril {
namespace {

// What one round spends, in runs. A target needs more, since it must be hit and not just passed.
struct RoundBudget {
  double race;
  double confirmation;
  double other_player;  // for each of the expert and the player who adapts

  constexpr double checks() const { return confirmation + 2 * other_player; }
  constexpr double total() const { return race + checks(); }
};
constexpr RoundBudget kDeadliestRound{0.54, 0.18, 0.08};
constexpr RoundBudget kTargetRound{1.2, 0.6, 0.1};
// Deaths at the spawn are rare, so a change that is about to be kept plays this much more.
constexpr double kRecheckingRuns = 0.4;
constexpr double kLeastShareOfARace = 0.25;
// No round begins once a search has cost this many times its plan.
constexpr double kMostOverrun = 1.3;

constexpr std::size_t kCandidatesInARace = 18;
constexpr std::size_t kFinalists = 2;
// The search stops after this many rounds in a row with no gain.
constexpr int kPatience = 5;
// Old counts are divided by this whenever the enemies change.
constexpr int kDecayDivisor = 2;
// The search aims this near a target, so that fresh seeds still land within its tolerance.
constexpr double kAimOfPolicies = 0.3;  // tolerances

// A race cannot afford the fairness tests, so it guesses each candidate's chance to pass them. The
// own player's wins tell of the expert's only to within the first of these.
constexpr double kSpreadOfWins = 0.06;
constexpr double kSpreadOfSpawnDeaths = 0.015;  // in an episode
constexpr double kUsualLeastWins = 0.2;
// With a target, a candidate that is surely unfair counts as this much further off.
constexpr double kMissOfUnfairness = 6;  // tolerances
// After the expert lost too often, the own player must win this much more often than it then did.
constexpr double kLeastWinsStep = 0.1;

const RoundBudget& budget_of(const SearchPlan& plan) {
  return plan.target ? kTargetRound : kDeadliestRound;
}

void decay_and_add(Heat& old, const Heat& fresh) {
  for (const HeatLayer& layer : kHeatLayers) {
    for (std::int64_t& count : old.*layer.counts) count /= kDecayDivisor;
    add_counts(old.*layer.counts, fresh.*layer.counts);
  }
}

double mean_measure(const Results& results, Measure measure) {
  return mean_score(results, score_of(measure)).value;
}

std::string round_text(const std::string& title, const Round& round, const Results& results,
                       bool has_goal) {
  std::string outcome = round.changed ? "; changes kept" : "; no gain";
  if (!round.changed && round.refused != Unfairness::none)
    outcome = fmt::format("; with a stronger change, {}", text_of(round.refused));
  return fmt::format(
      "{}, round {}: {} deaths a try{}{}", title, round.number,
      phrase::number(mean_measure(results, Measure::deaths)),
      has_goal ? fmt::format(", {} won", phrase::percent(mean_measure(results, Measure::won))) : "",
      round.number == 0 ? "" : outcome);
}

}  // namespace

double SearchPlan::runs() const { return max_rounds * budget_of(*this).total(); }

PolicySearch::PolicySearch(Evaluator& evaluator, const Players& players, const SearchPlan& plan)
    : evaluator_(&evaluator),
      players_(&players),
      plan_(&plan),
      start_(test({empty_policy(players.own())})) {
  start_.state.evidence = start_.heat;
  test_other_players(start_);
}

// The player adapts to each policy anew, so that no gain rests on its not having caught up.
PolicySearch::Tested PolicySearch::test(SearchState state) {
  const Scenario& scenario = players_->own();
  const SearchContext& context = evaluator_->context();
  const std::int64_t episodes = context.episodes_in(budget_of(*plan_).confirmation);
  const std::uint64_t seed = context.seed_for("confirming");
  state.policy.death_cost = nullptr;
  Mapping newcomer = evaluator_->map(scenario, &state.policy, seed, episodes);
  if (players_->adapting()) {
    state.avoided_deaths = newcomer.heat.player_deaths;
    state.policy.death_cost = std::make_shared<const std::vector<Fraction>>(
        death_cost_of(state.avoided_deaths, scenario.world_def.open_grid()));
  }
  if (players_->own_adapts())
    newcomer.results = evaluator_->play(scenario, &state.policy, seed, episodes);
  return {std::move(state), std::move(newcomer.heat), {std::move(newcomer.results)}};
}

void PolicySearch::test_other_players(Tested& tested) {
  if (!plan_->is_fair) return;
  const SearchContext& context = evaluator_->context();
  const auto play = [&](const Scenario& scenario) {
    return evaluator_->play(scenario, &tested.state.policy, context.seed_for("other players"),
                            context.episodes_in(budget_of(*plan_).other_player));
  };
  if (players_->expert()) tested.assessment.expert = play(*players_->expert());
  if (players_->adapting() && !players_->own_adapts())
    tested.assessment.adapted = play(*players_->adapting());
}

// With --alternate a candidate meets both players. Otherwise the enemies would follow the player's
// latest route, and leave the direct one open.
Entrant PolicySearch::entrant_of(const LearnedPolicy& policy, int round) {
  return Entrant([this, &policy, round](std::int64_t first, std::int64_t episodes) {
    const std::uint64_t seed = evaluator_->context().seed_for("racing", round);
    if (!plan_->alternates)
      return evaluator_->play(players_->own(), &policy, seed, episodes, first);
    const LearnedPolicy for_newcomer{policy.influence, policy.enemies};
    const std::int64_t half = episodes / 2;
    Results results = evaluator_->play(players_->own(), &for_newcomer, seed, half, first);
    std::ranges::copy(
        evaluator_->play(*players_->adapting(), &policy, seed, episodes - half, first + half),
        std::back_inserter(results));
    return results;
  });
}

PolicySearch::Chances PolicySearch::chances_of(const Results& results) const {
  Chances chances;
  if (!plan_->is_fair) return chances;
  // One more win and one more loss keep a few episodes that all end alike from seeming sure.
  const auto episodes = static_cast<double>(results.size());
  const double wins = mean_measure(results, Measure::won);
  const double doubted = (wins * episodes + 1) / (episodes + 2);
  if (least_wins_ > 0) {
    chances.of_wins = chance_above_zero(
        wins - least_wins_,
        std::sqrt(doubted * (1 - doubted) / episodes + kSpreadOfWins * kSpreadOfWins));
  }
  const Mean spawn_deaths = mean_score(results, score_of(Measure::spawn_deaths));
  const double rise =
      spawn_deaths.value - mean_measure(start_.assessment.own, Measure::spawn_deaths);
  if (players_->own().keep_off != 0 && rise > 0) {
    chances.of_spawn_deaths =
        2 * chance_above_zero(-rise, std::sqrt(spawn_deaths.error * spawn_deaths.error +
                                               kSpreadOfSpawnDeaths * kSpreadOfSpawnDeaths));
  }
  return chances;
}

bool PolicySearch::goes_too_far(const Results& results) const {
  const std::optional<MetricTarget>& target = plan_->target;
  return (target && target->is_easier_than(value_of(target->metric.formula, results))) ||
         !chances_of(results).is_likely();
}

// Without a target, a candidate is worth its gain over the best, times its chance to be kept.
double PolicySearch::loss_of(const Results& results, const Tested& best) const {
  const double chance = chances_of(results).of_both();
  if (const std::optional<MetricTarget>& target = plan_->target) {
    return target->miss(value_of(target->metric.formula, results)) +
           kMissOfUnfairness * (1 - chance);
  }
  const Score cost = cost_of_a_try(players_->own());
  const double gain = mean_score(results, cost).value - mean_score(best.assessment.own, cost).value;
  return gain > 0 ? -gain * chance : -gain;
}

std::vector<SearchState> PolicySearch::finalists(const Tested& best, const Heat& evidence,
                                                 Round& round, double runs) {
  const Scenario& scenario = players_->own();
  const auto influence = influence_map_of(scenario, evidence);
  Candidates candidates(scenario, *influence,
                        Random(evaluator_->context().seed_for("drawing", round.number)),
                        plan_->scope);
  std::vector<LearnedPolicy> policies;
  for (std::vector<EnemyPolicy>& team :
       candidates.draw(best.state.policy.enemies, too_strong_, kCandidatesInARace))
    policies.push_back({influence, std::move(team), best.state.policy.death_cost});
  std::vector<Entrant> entrants;
  std::vector<Entrant*> field;
  entrants.reserve(policies.size());
  field.reserve(policies.size());
  for (const LearnedPolicy& policy : policies)
    field.push_back(&entrants.emplace_back(entrant_of(policy, round.number)));
  std::vector<SearchState> states;
  for (const std::size_t index :
       race(field, evaluator_->episodes_for(runs), kFinalists,
            [&](std::size_t entrant) { return loss_of(entrants[entrant].results(), best); })) {
    if (states.size() < kFinalists) states.push_back({policies[index], evidence});
  }
  // Of those that went too far, the one with the least loss is the nearest to what is wanted.
  too_strong_.clear();
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    const double loss = loss_of(entrants[i].results(), best);
    if (!goes_too_far(entrants[i].results()) || loss >= least) continue;
    too_strong_ = policies[i].enemies;
    if (const Chances chances = chances_of(entrants[i].results()); !chances.is_likely())
      round.refused = chances.of_spawn_deaths < chances.of_wins ? Unfairness::spawn_deaths
                                                                : Unfairness::expert_loses;
    least = loss;
  }
  return states;
}

bool PolicySearch::is_better(const Tested& challenger, const Tested& best) const {
  const Results& now = best.assessment.own;
  const Results& next = challenger.assessment.own;
  if (const std::optional<MetricTarget>& target = plan_->target) {
    return target->miss(value_of(target->metric.formula, next)) <
           target->miss(value_of(target->metric.formula, now));
  }
  const Mean rise = paired_rise(now, next, cost_of_a_try(players_->own()));
  return rise.value > rise.error;
}

bool PolicySearch::is_on_target(const Tested& best) const {
  const std::optional<MetricTarget>& target = plan_->target;
  if (!target) return false;
  const double value = value_of(target->metric.formula, best.assessment.own);
  // Learning never weakens the enemies, so it cannot meet a target that is easier than the level.
  return target->miss(value) <= kAimOfPolicies ||
         target->is_easier_than(value_of(target->metric.formula, start_.assessment.own));
}

Unfairness PolicySearch::unfairness_in(const Tested& challenger) {
  const Scenario& scenario = players_->own();
  const Unfairness unfairness =
      unfairness_of(scenario, start_.assessment, challenger.assessment, Strictness::searching);
  if (unfairness != Unfairness::none || scenario.keep_off == 0) return unfairness;
  const auto recheck = [&](const Tested& tested) {
    const SearchContext& context = evaluator_->context();
    return Assessment{evaluator_->play(scenario, &tested.state.policy,
                                       context.seed_for("rechecking"),
                                       context.episodes_in(kRecheckingRuns))};
  };
  if (rechecked_start_.own.empty()) rechecked_start_ = recheck(start_);
  return raises_spawn_deaths(scenario, rechecked_start_, recheck(challenger), Strictness::searching)
             ? Unfairness::spawn_deaths
             : Unfairness::none;
}

// The runner-up is tested only where the winner was better but unfair.
Round PolicySearch::play_round(int number, const Heat& evidence, double runs, Tested& best) {
  Round round{number};
  for (SearchState& state : finalists(best, evidence, round, runs)) {
    Tested challenger = test(std::move(state));
    if (!is_better(challenger, best)) break;
    // The other players need not play where the scenario's own already shows the change unfair.
    if (plan_->is_fair && raises_spawn_deaths(players_->own(), start_.assessment,
                                              challenger.assessment, Strictness::searching)) {
      round.refused = Unfairness::spawn_deaths;
      continue;
    }
    test_other_players(challenger);
    const Unfairness unfairness = plan_->is_fair ? unfairness_in(challenger) : Unfairness::none;
    if (unfairness == Unfairness::none) {
      best = std::move(challenger);
      round.changed = true;
      break;
    }
    round.refused = unfairness;
    if (unfairness != Unfairness::expert_loses) continue;
    least_wins_ =
        std::max(least_wins_,
                 std::min(mean_measure(challenger.assessment.own, Measure::won) + kLeastWinsStep,
                          mean_measure(start_.assessment.own, Measure::won)));
  }
  return round;
}

SearchResult PolicySearch::run(const std::string& title, const HeatFilter& filter) {
  const Scenario& scenario = players_->own();
  const RoundBudget& budget = budget_of(*plan_);
  const double wins = mean_measure(start_.assessment.own, Measure::won);
  least_wins_ = plan_->target ? 0 : std::min(kUsualLeastWins, wins / 2);
  if (!players_->expert()) least_wins_ = std::min(kLeastExpertWins + kExpertWinsMargin, wins);
  const double spent_before = evaluator_->runs_spent();
  too_strong_.clear();
  Tested best = start_;
  Heat evidence = start_.heat;
  SearchResult result;
  const auto note = [&](Round round) {
    round.metrics = metrics_of(scenario, moments_of(best.assessment.own, scenario.goal.size()));
    evaluator_->report(round_text(title, round, best.assessment.own, !scenario.goal.empty()));
    result.rounds.push_back(std::move(round));
  };
  note({});
  for (int number = 1, idle = 0; number <= plan_->max_rounds && idle < kPatience; ++number) {
    // A round that cost more than its share leaves less for the next one's race.
    const double runs = number * budget.total() - (evaluator_->runs_spent() - spent_before) -
                        budget.checks() * evaluator_->cost_of_a_run();
    const bool is_spent = evaluator_->runs_spent() - spent_before > kMostOverrun * plan_->runs();
    if (is_on_target(best) || is_spent) break;
    note(play_round(number, filter(evidence), std::max(runs, kLeastShareOfARace * budget.race),
                    best));
    idle = result.rounds.back().changed ? 0 : idle + 1;
    if (idle > 0) continue;
    result.kept.push_back(best.state);
    decay_and_add(evidence, best.heat);
  }
  return result;
}

}  // namespace peril
