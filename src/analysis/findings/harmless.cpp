#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/finding.h"
#include "analysis/obstacles.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr double kHarmlessWeight = 0.55;
constexpr double kUntriedWeight = 0.35;
// A harmless part surely hurts in less than this share of the tries at it.
constexpr double kMaxHurtShare = 0.05;
// It also lands at most this fraction of an equal share of all the hits.
constexpr double kMaxHitShare = 0.02;

// An enemy, an entry of hazards, or an attack.
struct Part {
  Vec position;
  std::int64_t tries = 0;
  std::int64_t hits = 0;
};

struct Parts {
  std::map<StringId, Part> by_name;
  const char* one;
  const char* many;
  const char* tries;    // "meetings"
  const char* untried;  // "never met"
};

// Attacks that are in phases are counted by their first state.
Parts attacks_of(const Scenario& scenario, const Tally& tally, const ObstacleCounts& counts) {
  Parts attacks{{}, "attack", "attacks", "uses", "never used"};
  std::map<StringId, StringId> attack_of_state;
  std::vector<bool> is_seen(scenario.archetypes.size());
  for (const Enemy& enemy : scenario.enemies) {
    const Archetype& archetype = scenario.archetypes[enemy.archetype];
    if (archetype.def.team == scenario.world_def.player || is_seen[enemy.archetype]) continue;
    is_seen[enemy.archetype] = true;
    std::map<StringId, std::int64_t> uses;
    int counter = archetype.first_counter;
    for (const State& state : archetype.program->chart().states) {
      const std::int64_t entries = tally.state_stats.entries[counter++];
      if (state.cause == kNoString) continue;
      uses.try_emplace(state.cause, entries);
      attack_of_state[state.name_id] = state.cause;
    }
    for (const auto& [name, count] : uses)
      attacks.by_name.try_emplace(name, Part{enemy.start}).first->second.tries += count;
  }
  // A hit may have a cause of its own, and still come from a phase of the attack.
  for (const auto& [key, harm] : counts.harm) {
    const StringId name =
        attacks.by_name.contains(key.cause) ? key.cause : attack_of_state[key.state];
    if (name != kNoString) attacks.by_name[name].hits += harm.hits;
  }
  return attacks;
}

std::string title_for(const std::vector<std::string>& names, const Parts& parts,
                      std::string_view of_one, std::string_view of_many) {
  return names.size() == 1
             ? fmt::format("The {} {} {}", parts.one, names.front(), of_one)
             : fmt::format("{} {}", counted(std::ssize(names), parts.one, parts.many), of_many);
}

void add_harmless(const Parts& parts, const Scenario& scenario, std::vector<Finding>& findings) {
  double all_hits = 0;
  for (const auto& [name, part] : parts.by_name) all_hits += static_cast<double>(part.hits);
  Finding finding{
      .kind = Finding::Kind::harmless, .weight = kHarmlessWeight, .measure = "risk_per_try"};
  std::vector<std::string> names;
  Part sum;
  for (const auto& [name, part] : parts.by_name) {
    if (part.tries == 0 ||
        share_of(std::min(part.hits, part.tries), part.tries).high > kMaxHurtShare ||
        static_cast<double>(part.hits * std::ssize(parts.by_name)) > kMaxHitShare * all_hits)
      continue;
    names.push_back(in_quotes(scenario.text(name)));
    finding.cells.push_back(scenario.world_def.grid.layout().nearest_index(part.position));
    sum.tries += part.tries;
    sum.hits += part.hits;
  }
  if (names.empty()) return;
  const std::string adverb = sum.hits == 0 ? "never" : "hardly ever";
  finding.estimate = share_of(sum.hits, sum.tries);
  finding.title = title_for(names, parts, adverb + " hurts", adverb + " hurt");
  finding.text = fmt::format(
      "In {} {}, {} {}. {} may still slow the player down, or turn it toward other dangers.",
      grouped(sum.tries), parts.tries, phrase::list(names),
      sum.hits == 0 ? "never hit the player" : "hit the player " + counted(sum.hits, "time"),
      names.size() == 1 ? "It" : "They");
  findings.push_back(finding);
}

void add_untried(const Parts& parts, const Scenario& scenario, std::int64_t episodes,
                 std::vector<Finding>& findings) {
  Finding finding{.kind = Finding::Kind::unvisited,
                  .weight = kUntriedWeight,
                  .measure = "share_of_episodes",
                  .estimate = share_of(0, episodes)};
  std::vector<std::string> names;
  for (const auto& [name, part] : parts.by_name) {
    if (part.tries > 0 || part.hits > 0) continue;
    names.push_back(in_quotes(scenario.text(name)));
    finding.cells.push_back(scenario.world_def.grid.layout().nearest_index(part.position));
  }
  if (names.empty()) return;
  finding.title = title_for(names, parts, fmt::format("was {}", parts.untried),
                            fmt::format("were {}", parts.untried));
  finding.text = fmt::format("In {}, {} {} {}. So this run cannot tell how dangerous {}.",
                             counted(episodes, "episode"), phrase::list(names),
                             names.size() == 1 ? "was" : "were", parts.untried,
                             names.size() == 1 ? "it is" : "they are");
  findings.push_back(finding);
}

}  // namespace

std::vector<Finding> idle_threats(const Observations& observed, const Scenario& scenario,
                                  const Tally& tally) {
  if (!tally.obstacles) return {};
  Parts enemies{{}, "enemy", "enemies", "meetings", "never met"};
  for (const Enemy& enemy : scenario.enemies) {
    if (scenario.archetypes[enemy.archetype].def.team != scenario.world_def.player)
      enemies.by_name[enemy.name] = {enemy.start};
  }
  Parts hazards{{}, "hazard", "hazards", "approaches", "never approached"};
  for (const Prop& prop : scenario.world_def.props) {
    if (prop.damage > 0) hazards.by_name.try_emplace(prop.entry, Part{prop.position});
  }
  for (const Obstacle& obstacle : observed.obstacles) {
    auto& parts = (obstacle.id.kind == ObstacleId::Kind::enemy ? enemies : hazards).by_name;
    if (!parts.contains(obstacle.name)) continue;
    parts[obstacle.name].tries += obstacle.tries();
    parts[obstacle.name].hits += obstacle.harm.hits;
  }
  std::vector<Finding> findings;
  for (const Parts& parts : {enemies, hazards, attacks_of(scenario, tally, *tally.obstacles)}) {
    add_harmless(parts, scenario, findings);
    add_untried(parts, scenario, tally.moments.episodes, findings);
  }
  return findings;
}

}  // namespace peril
