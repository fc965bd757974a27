#include "learn/fairness.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "scenario/merge.h"

namespace peril {
namespace {

// Deaths at the spawn have risen if they did so by more than this, and by more than so many
// standard errors. A search has fewer episodes, so its errors are larger.
struct SpawnSlack {
  double deaths;  // in an episode
  double errors;
};
constexpr SpawnSlack kSlackOfASearch{0.01, 0.5};
constexpr SpawnSlack kSlackOfMeasuring{0.015, 1.5};

}  // namespace

Score cost_of_a_try(const Scenario& scenario) {
  return [health = static_cast<double>(scenario.player.def.health)](const Result& result) {
    return static_cast<double>(result.measures[Measure::deaths]) +
           static_cast<double>(result.measures[Measure::damage]) / health;
  };
}

Score score_of(Measure measure) {
  return [measure](const Result& result) { return static_cast<double>(result.measures[measure]); };
}

bool player_adapts(const Scenario& scenario) {
  return std::ranges::any_of(scenario.player.personas(),
                             [](const Persona& persona) { return persona.avoid_deaths > 0; });
}

Players::Players(const LoadedScenario& loaded) : own_(&loaded.scenario) {
  if (own_->player.personas().empty()) return;
  const auto with = [&](const char* setting) {
    Value document = loaded.document;
    apply_setting(document, setting);
    return load_changed(loaded, std::move(document), loaded.level_files).scenario;
  };
  if (!own_->goal.empty()) expert_ = with("player.params.skill=1");
  adapting_ = own_adapts() ? copy_of(loaded) : with("player.params.avoid_deaths=1");
}

double Assessment::expert_wins() const {
  return mean_score(expert.empty() ? own : expert, score_of(Measure::won)).value;
}

Unfairness unfairness_of(const Scenario& scenario, const Assessment& before,
                         const Assessment& after, Strictness strictness) {
  const bool is_searching = strictness == Strictness::searching;
  if (raises_spawn_deaths(scenario, before, after, strictness)) return Unfairness::spawn_deaths;
  // A level on which the expert already wins less may not get harder for the expert.
  const double least = kLeastExpertWins + (is_searching ? kExpertWinsMargin : 0);
  if (after.expert_wins() < std::min(least, before.expert_wins())) return Unfairness::expert_loses;
  if (!after.adapted.empty() && !survives_adaptation(scenario, before, after))
    return Unfairness::player_adapts;
  return Unfairness::none;
}

bool raises_spawn_deaths(const Scenario& scenario, const Assessment& before,
                         const Assessment& after, Strictness strictness) {
  const Mean rise = paired_rise(before.own, after.own, score_of(Measure::spawn_deaths));
  const auto [deaths, errors] =
      strictness == Strictness::searching ? kSlackOfASearch : kSlackOfMeasuring;
  return scenario.keep_off != 0 && rise.value > std::max(deaths, errors * rise.error);
}

bool survives_adaptation(const Scenario& scenario, const Assessment& before,
                         const Assessment& after) {
  const Mean rise = paired_rise(before.adapted, after.adapted, cost_of_a_try(scenario));
  return rise.value > rise.error;
}

std::string_view text_of(Unfairness unfairness) {
  switch (unfairness) {
    case Unfairness::expert_loses: return "even the best player would win too seldom";
    case Unfairness::spawn_deaths: return "more players would die just after spawning";
    case Unfairness::player_adapts: return "a player who adapts would undo it";
    default: return "";
  }
}

}  // namespace peril
