#include "learn/suggest/locks.h"

#include <algorithm>

#include "core/text.h"
#include "level/selector.h"

namespace peril {

Locks::Locks(const LoadedScenario& loaded, const std::vector<std::string>& more) {
  for (const Value& name : loaded.document["locked"].one_or_many()) {
    const std::string& pattern = name.text();
    name.with_error_location([&] { add(pattern, loaded.scenario); });
  }
  for (const std::string& pattern : more)
    with_error_prefix("--lock", [&] { add(pattern, loaded.scenario); });
}

void Locks::add(const std::string& pattern, const Scenario& scenario) {
  using enum Change::Kind;
  std::set<std::string> known;
  bool has_match = false;
  const auto matches = [&](const std::string& name) {
    known.insert(name);
    has_match = has_match || matches_glob(name, pattern);
    return matches_glob(name, pattern);
  };
  if (matches("player")) names_.insert("player");
  if (matches("settings")) kinds_.insert(setting);
  if (matches("terrain")) kinds_.insert({narrow_pit, widen_pit, add_ledge, add_cover});
  for (std::size_t kind = 0; kind < Change::kKindNames.size(); ++kind) {
    if (matches(std::string(Change::kKindNames[kind])))
      kinds_.insert(static_cast<Change::Kind>(kind));
  }
  for (const Enemy& enemy : scenario.enemies) {
    const std::string& name = scenario.text(enemy.name);
    if (matches(entry_of(name)) || matches(name) ||
        matches(scenario.text(scenario.archetypes[enemy.archetype].def.kind)))
      names_.insert(name);
  }
  for (const Prop& prop : scenario.world_def.props) {
    const std::string& name = scenario.text(prop.name);
    if (matches(entry_of(name)) || matches(name)) names_.insert(name);
  }
  for (const Zone& zone : scenario.world_def.zones) {
    if (matches(zone.name)) areas_.insert(areas_.end(), zone.boxes.begin(), zone.boxes.end());
  }
  if (!has_match) throw InputError(unknown("name", pattern, {known.begin(), known.end()}));
}

bool Locks::holds(const Box& area) const {
  return std::ranges::any_of(areas_, [&](const Box& locked) { return locked.overlaps(area); });
}

bool Locks::holds(const Change& change) const {
  const auto is_held = [&](const auto& part) { return holds(part); };
  return kinds_.contains(change.kind) || std::ranges::any_of(change.subjects, is_held) ||
         std::ranges::any_of(change.areas, is_held);
}

}  // namespace peril
