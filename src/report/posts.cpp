#include "report/posts.h"

#include <fmt/core.h>

#include "analysis/phrase.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "sim/policy.h"
#include "store/heat_use.h"
#include "validate/explain.h"

namespace peril {
namespace {

constexpr std::size_t kMaxPostsListed = 60;

const ActorDef& actor_def_of(const Scenario& scenario, const Enemy& enemy) {
  return scenario.archetypes[enemy.archetype].def;
}

std::string facing_text(Angle facing) {
  static constexpr std::array kDirections{"right", "down", "left", "up"};
  if (facing % kQuarterTurn == 0) return kDirections[wrapped(facing) / kQuarterTurn];
  return thousandths(facing) + " degrees";
}

std::string post_text(const Post& post, const Enemy& enemy, const ActorDef& def,
                      const LevelInfo& level_info) {
  const std::string where =
      fmt::format("{}, {}", place_text(post.place),
                  level_info.name_of(level_info.layout().nearest_index(post.place)));
  std::string text =
      def.posting == Posting::walk
          ? fmt::format("It walks from {} to a post at {}", place_text(enemy.start), where)
          : fmt::format("In place of {}, it starts at {}", place_text(enemy.start), where);
  if (post.route.empty()) return fmt::format("{}, facing {}.", text, facing_text(post.facing));
  std::vector<std::string> stops;
  stops.reserve(post.route.size());
  for (const Vec stop : post.route) stops.push_back(place_text(stop));
  return fmt::format("{}, and goes between {}.", text, phrase::list(stops));
}

// An attack's first phase is the state "NAME/1", which is shown as "NAME".
std::string state_weights_text(const NamedPolicy& policy) {
  std::map<Fraction, std::vector<std::string>, std::greater<>> by_weight;
  for (const auto& [state, weight] : policy.state_weights)
    by_weight[weight].push_back(
        in_quotes(state.ends_with("/1") ? state.substr(0, state.size() - 2) : state));
  std::vector<std::string> parts;
  parts.reserve(by_weight.size());
  for (const auto& [weight, states] : by_weight) {
    parts.push_back(fmt::format("{} to {}", phrase::list(states, kMaxPostsListed),
                                phrase::percent(static_cast<double>(weight) / kWhole)));
  }
  return "It cuts the weight of " + joined(parts, "; and of ") + ".";
}

std::string heat_nodes_text(const Chart& chart) {
  std::vector<std::string> names;
  for_each_call(chart, [&](const Call& call) {
    const std::string name(call.node->name);
    if (call.node->has(NodeDef::kReadsHeat) && std::ranges::count(names, name) == 0)
      names.push_back(name);
  });
  if (names.empty()) return "What it spawns reads the heat.";
  if (names.size() > 1) std::erase(names, "is_cunning");
  return fmt::format("Its chart reads the heat, by {}.", phrase::list(names, kMaxPostsListed));
}

std::string policy_text(const Scenario& scenario, const Enemy& enemy, const EnemyPolicy& policy,
                        const LevelInfo& level_info) {
  const ActorDef& def = actor_def_of(scenario, enemy);
  std::vector<std::string> sentences;
  if (policy.post) sentences.push_back(post_text(*policy.post, enemy, def, level_info));
  if (policy.reads_heat)
    sentences.push_back(heat_nodes_text(scenario.archetypes[enemy.archetype].program->chart()));
  if (!policy.state_weights.empty())
    sentences.push_back(state_weights_text(named_policy_of(policy, scenario, enemy)));
  if (def.learns_live) sentences.emplace_back("It learns from what it sees in each episode.");
  if (sentences.empty()) return "It plays as it did.";
  if (def.cunning < kWhole) {
    sentences.push_back(fmt::format("That holds in {} of the episodes.",
                                    phrase::percent(static_cast<double>(def.cunning) / kWhole)));
  }
  return joined(sentences, " ");
}

}  // namespace

std::string posting_text(const Scenario& scenario) {
  if (!scenario.learned_policy) return "";
  std::int64_t starters = 0;
  std::int64_t walkers = 0;
  for (const Enemy& enemy : scenario.enemies) {
    const EnemyPolicy* policy = policy_of(scenario, enemy);
    if (policy && policy->post)
      ++(actor_def_of(scenario, enemy).posting == Posting::walk ? walkers : starters);
  }
  std::vector<std::string> parts;
  if (starters > 0)
    parts.push_back(counted(starters, "enemy starts at its learned post",
                            "enemies start at their learned posts"));
  if (walkers > 0) {
    parts.push_back(counted(walkers, "enemy walks to its learned post from its own start",
                            "enemies walk to their learned posts from their own starts"));
  }
  return parts.empty() ? "" : joined(parts, ", and ") + ".";
}

std::vector<ListItem> policy_items(const Scenario& scenario, const LevelInfo& level_info) {
  std::vector<ListItem> items;
  for (const Enemy& enemy : scenario.enemies) {
    const EnemyPolicy* policy = policy_of(scenario, enemy);
    if (!policy || items.size() == kMaxPostsListed) continue;
    items.push_back({scenario.text(enemy.name), policy_text(scenario, enemy, *policy, level_info)});
    for (const Vec stop : patrol_points(scenario, enemy))
      items.back().cells.push_back(level_info.layout().nearest_index(stop));
  }
  return items;
}

std::vector<tiled::PostMarker> post_markers_of(const Scenario& scenario) {
  std::vector<tiled::PostMarker> post_markers;
  for (const Enemy& enemy : scenario.enemies) {
    const EnemyPolicy* policy = policy_of(scenario, enemy);
    if (!policy || !policy->post) continue;
    post_markers.push_back({scenario.text(enemy.name),
                            scenario.text(actor_def_of(scenario, enemy).kind), policy->post->place,
                            policy->post->facing, policy->post->route});
  }
  return post_markers;
}

ReportFiles post_files(const Scenario& scenario) {
  Value enemies = Value::list();
  for (const Enemy& enemy : scenario.enemies) {
    const EnemyPolicy* policy = policy_of(scenario, enemy);
    if (!policy) continue;
    const ActorDef& def = actor_def_of(scenario, enemy);
    Value& entry = enemies.items().emplace_back(json_of(named_policy_of(*policy, scenario, enemy)));
    entry.set("kind", scenario.text(def.kind));
    entry.set("own_start", Value::list({to_pixels(enemy.start.x), to_pixels(enemy.start.y)}));
    entry.set("walks_there", policy->post && def.posting == Posting::walk);
  }
  return {{"posts.json", pretty_json(Value::object({{"format", kFormat}, {"enemies", enemies}}))},
          {"posts.tmx",
           tiled::map_of_posts(scenario.world_def.grid.layout(), post_markers_of(scenario))}};
}

}  // namespace peril
