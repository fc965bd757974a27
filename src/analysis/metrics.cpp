#include "analysis/metrics.h"

#include <fmt/core.h>

#include <algorithm>

namespace peril {
namespace {

Estimate estimate_of(const Metric& metric, const Moments& moments) {
  const auto& [count, per, factor, step] = metric.formula;
  if (metric.is_share)
    return share_of(step > 0 ? moments.steps[step - 1] : moments.sums[count], moments.episodes);
  if (!per) return mean_of(moments, count);
  return per == Measure::won ? mean_where(moments, count, *per) : ratio_of(moments, count, *per);
}

}  // namespace

double Formula::count_in(const Result& result) const {
  if (step > 0) return result.steps_done >= step ? 1 : 0;
  return static_cast<double>(result.measures[count]);
}

double Formula::per_in(const Result& result) const {
  return per ? static_cast<double>(result.measures[*per]) : 1;
}

ScenarioOutline outline_of(const Scenario& scenario) {
  ScenarioOutline outline{scenario.world_def.tick_rate, {}, !scenario.player.personas().empty()};
  for (const GoalStep& step : scenario.goal) outline.goal.push_back(step.text);
  outline.has_watchers = std::ranges::any_of(scenario.archetypes, [&](const Archetype& archetype) {
    return archetype.def.team != scenario.world_def.player &&
           archetype.program->uses(NodeDef::kLooks);
  });
  return outline;
}

std::vector<Metric> metrics_for(const ScenarioOutline& outline) {
  using enum Measure;
  const double second = 1.0 / outline.tick_rate;
  std::vector<Metric> metrics;
  const auto share = [&](std::string name, std::string help, Formula formula) {
    metrics.push_back({std::move(name), std::move(help), true, formula});
  };
  const auto mean = [&](std::string name, std::string help, Formula formula) {
    metrics.push_back({std::move(name), std::move(help), false, formula});
  };
  share("win_rate", "Episodes in which the goal was done", {won});
  share("loss_rate", "Episodes in which the last life was lost", {lost});
  share("timeout_rate", "Episodes that ran out of time", {timed_out});
  share("caught_rate", "Episodes with at least one death of the player", {caught});
  mean("deaths_per_episode", "The player's deaths in an episode", {deaths});
  mean("deaths_per_minute", "The player's deaths in a minute of play",
       {deaths, ticks, 60.0 * outline.tick_rate});
  mean("spawn_deaths",
       fmt::format("Deaths near where a life began and within {} s, in an episode", kSpawnSeconds),
       {spawn_deaths});
  mean("episode_seconds", "The length of an episode, in seconds", {ticks, std::nullopt, second});
  mean("damage_taken", "The health that the player loses in an episode", {damage});
  if (outline.has_watchers) {
    share("spotted_rate", "Episodes in which a foe caught sight of the player", {spotted});
    mean("times_spotted", "How often a foe catches sight of the player in an episode", {sightings});
  }
  mean("enemies_killed", "The player's foes that die in an episode, of any cause", {kills});
  mean("time_to_win", "The length of an episode that is won, in seconds", {win_ticks, won, second});
  for (int step = 1; step <= std::ssize(outline.goal); ++step) {
    share(fmt::format("step_{}_rate", step),
          "Episodes in which this step was done: " + outline.goal[step - 1], {.step = step});
  }
  if (outline.has_seeker) {
    share("stuck_rate", "Episodes in which the bot got stuck, which is peril's fault", {stuck});
    share("stranded_rate", "Episodes in which the bot found no way on to the goal", {stranded});
  }
  return metrics;
}

std::vector<Metric> metrics_of(const ScenarioOutline& outline, const Moments& moments) {
  std::vector<Metric> metrics = metrics_for(outline);
  std::erase_if(metrics, [&](const Metric& metric) {
    return !moments.has(metric.formula.count) ||
           (metric.formula.per == Measure::won && moments.sums[Measure::won] == 0);
  });
  for (Metric& metric : metrics)
    metric.estimate = estimate_of(metric, moments).times(metric.formula.factor);
  return metrics;
}

std::string main_metric(const Scenario& scenario) {
  return scenario.goal.empty() ? "deaths_per_minute" : "win_rate";
}

std::vector<PersonaMetrics> metrics_by_persona(const Scenario& scenario, const Tally& tally) {
  std::vector<PersonaMetrics> split;
  for (std::size_t i = 0; i < tally.personas.size(); ++i) {
    const Moments& moments = tally.personas[i];
    if (moments.episodes > 0)
      split.push_back(
          {scenario.player.personas()[i].name, moments.episodes, metrics_of(scenario, moments)});
  }
  return split;
}

}  // namespace peril
