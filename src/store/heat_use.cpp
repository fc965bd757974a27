#include "store/heat_use.h"

#include <fmt/core.h>

#include "analysis/phrase.h"
#include "core/assert.h"
#include "core/text.h"
#include "heat/resample.h"
#include "learn/heat_trial.h"
#include "learn/post_selector.h"

namespace peril {
namespace {

// With less of its heat than this on open ground, a log is likely in other coordinates.
constexpr double kMinShareOnLevel = 0.8;

std::string span_of(const GridLayout& layout, const Units& units = {}) {
  const Point low = units.outside(layout.origin());
  const Point high = units.outside(Vec{layout.columns.end(), layout.rows.end()});
  const auto number = [](double value) { return significant(value, 7); };
  return fmt::format("({}, {}) to ({}, {})", number(low.x), number(low.y), number(high.x),
                     number(high.y));
}

void check_walls(const Heat& heat, const Grid& grid, const LoadedScenario& loaded,
                 Warnings& warnings) {
  const double changed = share_of_walls_changed(heat, grid).value_or(0);
  const double allowed = static_cast<double>(loaded.max_wall_change) / kWhole;
  if (changed > allowed) {
    throw InputError(fmt::format(
        "this is another level's heat: {} of its open ground differs from that of {}, and "
        "learning.wall_change allows {}",
        phrase::percent(changed), in_quotes(loaded.scenario.name), phrase::percent(allowed)));
  }
  if (changed > 0) {
    warnings.push_back(
        fmt::format("its walls differ from the level's in {} of the open ground, so its heat may "
                    "be out of date",
                    phrase::percent(changed)));
  }
}

void check_coordinates(const Heat& heat, const Grid& grid, Warnings& warnings) {
  const double share = share_on_open_ground(traffic_of(heat), heat, grid);
  if (share >= kMinShareOnLevel) return;
  const std::string text = fmt::format(
      "{} of its heat lies on the level's open ground: it spans {}, and the level {}. Give `peril "
      "heatmap` the --scale and --offset that turn the log's coordinates into the level's pixels",
      share == 0 ? "none" : "only " + phrase::percent(share), span_of(heat.layout, heat.units),
      span_of(grid.layout()));
  if (share == 0) throw InputError(text);
  warnings.push_back(text);
}

// Converts a file's policies to one scenario's, and replans those that no longer apply.
class PolicyReader {
 public:
  PolicyReader(const Scenario& scenario, PostSelector& selector, Warnings& warnings)
      : scenario_(&scenario), selector_(&selector), warnings_(&warnings) {}

  std::vector<EnemyPolicy> read(const Learned& learned) {
    std::map<std::string, const NamedPolicy*> unmatched;
    for (const NamedPolicy& entry : learned.enemies) unmatched[entry.id] = &entry;
    std::vector<EnemyPolicy> policy(scenario_->enemies.size());
    for (const Enemy& enemy : scenario_->enemies) {
      const auto match = unmatched.extract(scenario_->text(enemy.name));
      if (!selector_->can_learn(enemy)) continue;
      if (match) {
        policy[enemy.number] = policy_for(enemy, *match.mapped());
      } else {
        queue_replan(enemy, unlisted_);
      }
    }
    const std::vector<EnemyPolicy> given = policy;
    selector_->replan(to_replan_, policy);
    for (const int index : moved_) policy[index].reads_heat = given[index].reads_heat;
    for (const auto& entry : unmatched) unknown_enemies_.push_back(in_quotes(entry.first));
    warn(unknown_enemies_, "it has orders for {}, which the scenario does not have");
    warn(unlisted_, "it has no orders for {}, so the heat alone is used for that");
    warn(displaced_,
         "the post learned for {} is now in a wall, out of reach, off the leash, too near the "
         "player's start or without the route that it needs, so the heat alone places it");
    warn(unknown_states_, "it weighs states that the chart does not have: {}");
    return policy;
  }

 private:
  void queue_replan(const Enemy& enemy, std::vector<std::string>& names) {
    to_replan_.push_back(enemy.number);
    names.push_back(in_quotes(scenario_->text(enemy.name)));
  }

  EnemyPolicy policy_for(const Enemy& enemy, const NamedPolicy& given) {
    EnemyPolicy policy{.reads_heat = given.reads_heat};
    const std::vector<State>& states =
        scenario_->archetypes[enemy.archetype].program->chart().states;
    for (const auto& [name, state_weight] : given.state_weights) {
      policy.state_weights.resize(states.size(), kWhole);
      if (const int state = index_named(states, name); state >= 0) {
        policy.state_weights[state] = state_weight;
      } else {
        unknown_states_.push_back(in_quotes(name));
      }
    }
    if (!given.post || !selector_->can_move(enemy)) return policy;
    if (selector_->is_valid_post(enemy, *given.post)) {
      policy.post = given.post;
    } else {
      queue_replan(enemy, displaced_);
      moved_.push_back(enemy.number);
    }
    return policy;
  }

  void warn(const std::vector<std::string>& names, fmt::format_string<std::string> text) {
    if (!names.empty()) warnings_->push_back(fmt::format(text, phrase::list(names)));
  }

  const Scenario* scenario_;
  PostSelector* selector_;
  Warnings* warnings_;
  std::vector<int> to_replan_;
  std::vector<int> moved_;  // The replanned enemies that keep the rest of their policy.
  std::vector<std::string> unknown_enemies_;
  std::vector<std::string> unlisted_;
  std::vector<std::string> displaced_;
  std::vector<std::string> unknown_states_;
};

LearnedPolicy learned_policy_from(const HeatFile& file, const LoadedScenario& loaded,
                                  Warnings& warnings) {
  const Scenario& scenario = loaded.scenario;
  const Grid grid = scenario.world_def.open_grid();
  check_walls(file.heat, grid, loaded, warnings);
  check_coordinates(file.heat, grid, warnings);
  LearnedPolicy learned_policy{influence_map_of(scenario, resampled(file.heat, grid))};
  PostSelector selector(scenario, *learned_policy.influence);
  learned_policy.enemies = file.learned
                               ? PolicyReader(scenario, selector, warnings).read(*file.learned)
                               : selector.plan();
  const Counts& deaths = file.learned ? file.learned->avoided_deaths : file.heat.player_deaths;
  learned_policy.death_cost = std::make_shared<const std::vector<Fraction>>(
      death_cost_of(resampled(deaths, file.heat, grid), grid));

  if (learned_policy.influence->is_blank()) {
    warnings.emplace_back(
        "it shows the player nowhere beyond learning.keep_off from the start, so it teaches the "
        "enemies nothing");
  } else if (file.heat.exposed_ticks.empty() && file.heat.player_ticks.empty()) {
    warnings.emplace_back(
        "it holds no positions, so deaths stand in for traffic, though they mostly show where "
        "enemies already are");
  }
  warn_of_idle_posts(scenario, learned_policy, warnings);
  return learned_policy;
}

HeatFile load_heat_file(LoadedScenario& loaded, const Path& path) {
  if (std::error_code none; std::filesystem::is_directory(path, none))
    throw InputError(fmt::format("{}: this is a folder; give its heat.json", path.string()));
  loaded.heat_file = read_file(path);
  HeatFile file = parse_heat_file(loaded.heat_file, path.string());
  Warnings warnings;
  loaded.scenario.learned_policy = std::make_shared<const LearnedPolicy>(with_error_prefix(
      path.string(), [&] { return learned_policy_from(file, loaded, warnings); }));
  for (const std::string& warning : warnings)
    loaded.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
  return file;
}

}  // namespace

void warn_of_idle_posts(const Scenario& scenario, const LearnedPolicy& learned_policy,
                        Warnings& warnings) {
  std::vector<std::string> names;
  for (const Enemy& enemy : scenario.enemies) {
    const Archetype& archetype = scenario.archetypes[enemy.archetype];
    if (learned_policy.enemies[enemy.number].post && archetype.def.posting == Posting::walk &&
        !archetype.program->uses(NodeDef::kSeeksPost))
      names.push_back(in_quotes(scenario.text(enemy.name)));
  }
  if (names.empty()) return;
  warnings.push_back(fmt::format(
      R"({} is to walk to a post, but its chart never asks "has_new_post", so it may not set off)",
      phrase::list(names)));
}

void use_heat_file(LoadedScenario& loaded, const Path& path) { load_heat_file(loaded, path); }

void use_heat_file_after_trial(LoadedScenario& loaded, const Path& path, int threads) {
  const HeatFile file = load_heat_file(loaded, path);
  if (file.learned) return;
  LearnedPolicy plan = *loaded.scenario.learned_policy;
  const KeptOfPlan kept = keep_what_helps(loaded.scenario, plan, threads);
  loaded.heat_file =
      heat_text(file.heat, learned_of(plan, loaded.scenario, file.heat.player_deaths));
  loaded.scenario.learned_policy = std::make_shared<const LearnedPolicy>(std::move(plan));
  if (kept == KeptOfPlan::all) return;
  constexpr std::array kOutcomes{"", "they take their posts, but do not steer by the heat",
                                 "they steer by the heat, but keep their own places",
                                 "they play as they do without it"};
  loaded.warnings.push_back(fmt::format(
      "{}: in a trial, this heat did not help the enemies, so {}. `peril learn` searches further",
      path.string(), kOutcomes[static_cast<std::size_t>(kept)]));
}

Learned learned_of(const LearnedPolicy& policy, const Scenario& scenario, Counts avoided_deaths) {
  Learned learned{{}, std::move(avoided_deaths)};
  for (const Enemy& enemy : scenario.enemies)
    learned.enemies.push_back(named_policy_of(policy.enemies[enemy.number], scenario, enemy));
  return learned;
}

NamedPolicy named_policy_of(const EnemyPolicy& policy, const Scenario& scenario,
                            const Enemy& enemy) {
  NamedPolicy given{scenario.text(enemy.name), policy.post, policy.reads_heat};
  const std::vector<State>& states = scenario.archetypes[enemy.archetype].program->chart().states;
  PERIL_ASSERT(policy.state_weights.size() <= states.size());
  for (std::size_t state = 0; state < policy.state_weights.size(); ++state) {
    if (policy.state_weights[state] != kWhole)
      given.state_weights[states[state].name] = policy.state_weights[state];
  }
  return given;
}

}  // namespace peril
