#include "learn/learn.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "learn/controls.h"

namespace peril {
namespace {

// The side figures are measured on these shares of the episodes.
constexpr double kShareForTheExpert = 0.2;
constexpr double kShareForSideFigures = 0.3;
constexpr std::int64_t kFewestSideEpisodes = 100;
// All that is played outside the rounds, in runs, for the progress bar.
constexpr double kRunsOfMeasuring = 4.6;
// If the last policy fails on fresh seeds, the one before it is measured, and no other.
constexpr std::size_t kPoliciesMeasured = 2;
constexpr Formula kDeathsATry{Measure::deaths};

class Learner {
 public:
  Learner(const LoadedScenario& loaded, const LearnPlan& plan, const SearchContext& context)
      : loaded_(&loaded),
        plan_(&plan),
        players_(loaded),
        evaluator_(context,
                   kRunsOfMeasuring + plan.search.runs() +
                       (plan.has_controls ? 2 * (plan.search.runs() + kShareForSideFigures) : 0)),
        search_(evaluator_, players_, plan.search) {
    learning_.target = plan.search.target;
    learning_.had_to_be_fair = plan.search.is_fair;
    learning_.alternated = plan.search.alternates;
  }

  Learning run() {
    SearchResult found = search_.run("The heat", [](const Heat& heat) { return heat; });
    for (const Round& round : found.rounds) {
      if (round.refused != Unfairness::none) learning_.refused = round.refused;
    }
    evaluator_.report("Measuring on fresh seeds");
    before_ = measure(search_.unlearned(), !found.kept.empty());
    Measured after = confirmed(std::move(found.kept));
    learning_.before = evaluation_of(before_.assessment.own, before_.assessment.own);
    learning_.after =
        evaluation_of(after.assessment.own, before_.assessment.own, std::move(found.rounds));
    if (learning_.helped) {
      add_other_players(after.assessment);
      add_copy(after);
    }
    if (plan_->has_controls) add_controls(after.assessment.own);

    learning_.learned_policy = std::move(after.state.policy);
    learning_.evidence = std::move(after.state.evidence);
    learning_.avoided_deaths = std::move(after.state.avoided_deaths);
    learning_.heat_before = std::move(before_.mapping.heat);
    learning_.heat_after = std::move(after.mapping.heat);
    learning_.digest = after.mapping.digest;
    learning_.episodes_played = evaluator_.episodes_played();
    learning_.ticks_played = evaluator_.ticks_played();
    return std::move(learning_);
  }

 private:
  struct Measured {
    SearchState state;
    Mapping mapping;
    Assessment assessment;
  };

  const Scenario& scenario() const { return loaded_->scenario; }
  const Batch& batch() const { return evaluator_.context().batch; }

  Results play_share(const Scenario& played, const LearnedPolicy* policy, double share) {
    const std::int64_t episodes = std::llround(share * static_cast<double>(batch().episodes));
    return evaluator_.play(played, policy, batch().seed,
                           std::min(batch().episodes, std::max(kFewestSideEpisodes, episodes)));
  }

  Measured measure(SearchState state, bool with_other_players) {
    Mapping mapping = evaluator_.map(scenario(), &state.policy, batch().seed, batch().episodes);
    Assessment assessment{mapping.results};
    if (with_other_players && players_.expert())
      assessment.expert = play_share(*players_.expert(), &state.policy, kShareForTheExpert);
    if (with_other_players && players_.adapting()) {
      assessment.adapted = players_.own_adapts() ? assessment.own
                                                 : play_share(*players_.adapting(), &state.policy,
                                                              kShareForSideFigures);
    }
    return {std::move(state), std::move(mapping), std::move(assessment)};
  }

  bool is_clearly_harder(const Results& after) const {
    const Results& before = before_.assessment.own;
    const Mean cost = paired_rise(before, after, cost_of_a_try(scenario()));
    const Mean wins = paired_rise(before, after, score_of(Measure::won));
    return cost.value > kZ * cost.error && wins.value <= kZ * wins.error;
  }

  // Returns the last policy that holds on fresh seeds, or else the enemies as they were.
  Measured confirmed(std::vector<SearchState> kept) {
    for (std::size_t i = 0; i < kPoliciesMeasured && !kept.empty(); ++i, kept.pop_back()) {
      Measured after = measure(std::move(kept.back()), true);
      if (!is_clearly_harder(after.assessment.own)) break;
      const Unfairness unfairness = plan_->search.is_fair
                                        ? unfairness_of(scenario(), before_.assessment,
                                                        after.assessment, Strictness::measuring)
                                        : Unfairness::none;
      learning_.helped = unfairness == Unfairness::none;
      if (learning_.helped) return after;
      learning_.refused = unfairness;
    }
    return before_;
  }

  Evaluation evaluation_of(std::span<const Result> results, std::span<const Result> baseline,
                           std::vector<Round> rounds = {}) const {
    return {metrics_of(scenario(), moments_of(results, scenario().goal.size())),
            ratio_between(kDeathsATry, baseline.first(results.size()), results), std::move(rounds)};
  }

  void add_other_players(const Assessment& after) {
    const auto both = [&](const Results Assessment::* player) -> std::optional<BeforeAndAfter> {
      const Results& before = before_.assessment.*player;
      if (before.empty()) return std::nullopt;
      return BeforeAndAfter{evaluation_of(before, before), evaluation_of(after.*player, before)};
    };
    learning_.expert = both(&Assessment::expert);
    learning_.adapted = both(&Assessment::adapted);
    learning_.survives_adaptation =
        learning_.adapted && survives_adaptation(scenario(), before_.assessment, after);
  }

  void add_copy(const Measured& after) {
    std::optional<WrittenBack> written;
    try {
      written = write_back(*loaded_, after.state.policy);
    } catch (const InputError& error) {
      learning_.warnings.push_back(
          fmt::format("the posts could not be written into a copy of the level: {}", error.what()));
    }
    if (!written) return;
    evaluator_.report("Playing the copy of the level, with no heat file");
    const Results& before = before_.assessment.own;
    const std::vector<Metric> metrics = metrics_for(scenario());
    const Results whole = play_share(written->edited.scenario, nullptr, 1);
    MeasuredCopy copy{.evaluation = evaluation_of(whole, before),
                      .worth_of_heat = changes_of(metrics, whole, after.assessment.own, true)};
    Assessment played{whole};
    if (const Players players(written->edited); players.expert())
      played.expert = play_share(*players.expert(), nullptr, kShareForTheExpert);
    copy.unfairness = unfairness_of(scenario(), before_.assessment, played, Strictness::measuring);
    if (written->level_alone) {
      const Results alone = play_share(*written->level_alone, nullptr, kShareForSideFigures);
      copy.level_alone = evaluation_of(alone, before);
      copy.worth_of_scenario =
          changes_of(metrics, alone, std::span(whole).first(alone.size()), true);
    }
    copy.written = std::move(*written);
    learning_.copy = std::move(copy);
  }

  void add_controls(std::span<const Result> real) {
    const auto add = [&](const char* name, const char* title,
                         const PolicySearch::HeatFilter& filter) {
      SearchResult found = search_.run(title, filter);
      const SearchState& last = found.kept.empty() ? search_.unlearned() : found.kept.back();
      const Results results = play_share(scenario(), &last.policy, kShareForSideFigures);
      learning_.controls.push_back(
          {name, evaluation_of(results, before_.assessment.own, std::move(found.rounds)),
           ratio_between(kDeathsATry, results, real.first(results.size()))});
    };
    add("shuffled_heat", "Shuffled heat", [&](const Heat& heat) {
      return shuffled(heat, scenario(), evaluator_.context().seed_for("shuffling"));
    });
    add("geometry", "Geometry alone",
        [geometry = geometric_heat(scenario())](const Heat& /*heat*/) { return geometry; });
  }

  const LoadedScenario* loaded_;
  const LearnPlan* plan_;
  Players players_;
  Evaluator evaluator_;
  PolicySearch search_;
  Measured before_;
  Learning learning_;
};

}  // namespace

double Learning::value_in(const Evaluation& evaluation) const {
  const int index = target ? index_named(evaluation.metrics, target->metric.name) : -1;
  return index < 0 ? std::nan("") : evaluation.metrics[index].estimate.value;
}

void check_can_learn(const Scenario& scenario, const LearnPlan& plan) {
  const SearchPlan& search = plan.search;
  if (!Candidates(scenario, *empty_policy(scenario).influence, {}, search.scope).has_learners()) {
    throw InputError(scenario.enemies.empty()
                         ? "it has no enemy that could learn"
                         : R"(no enemy can learn: each has a "cunning" of 0, or else takes no )"
                           R"(post and has a chart that neither reads heat nor draws a state)");
  }
  if (search.alternates && scenario.player.personas().empty())
    throw InputError(R"(--alternate needs a player that can adapt: set its "bot" to "seeker")");
  if (!search.target) return;
  const Formula& formula = search.target->metric.formula;
  if (formula.per || formula.count == Measure::ticks) {
    throw InputError(fmt::format(
        "--target: enemies could change {} by only striking sooner or later. Give what a try costs "
        "the player, such as win_rate, deaths_per_episode or damage_taken",
        search.target->metric.name));
  }
}

Learning learn(const LoadedScenario& loaded, LearnPlan plan, const SearchContext& context) {
  check_can_learn(loaded.scenario, plan);
  plan.search.alternates = plan.search.alternates || player_adapts(loaded.scenario);
  return Learner(loaded, plan, context).run();
}

}  // namespace peril
