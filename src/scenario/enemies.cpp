#include <fmt/core.h>

#include <set>

#include "core/limits.h"
#include "core/text.h"
#include "scenario/chart/chart_file.h"
#include "scenario/entries.h"
#include "scenario/fields.h"
#include "scenario/merge.h"
#include "scenario/readers.h"

namespace peril {
namespace {

// A kind or a chart that this level does not use may be shared with levels that do, so its errors
// are only warnings here. Its values are checked where it is used.
void check_templates(const Value& document, const ArchetypeBuilder& archetypes,
                     Warnings& warnings) {
  const auto warn_if_refused = [&](const auto& check) {
    try {
      check();
    } catch (const InputError& error) {
      warnings.emplace_back(error.what());
    }
  };
  for (const Member& kind : document["kinds"].members()) {
    const Settings settings(kind.value, fields::kind());
    if (settings.has("brain"))
      warn_if_refused([&] { archetypes.charts().chart(settings["brain"]); });
  }
  for (const Member& brain : document["brains"].members()) {
    if (!brain.value.is_null())
      warn_if_refused([&] { read_standalone_chart(brain.value, brain.name); });
  }
}

}  // namespace

Value enemy_settings(const Value& entry, const Value& kinds) {
  Value settings = Value::object();
  if (const Value& kind = entry["kind"]; !kind.is_null()) {
    settings = kinds[kind.text()];
    if (settings.is_null()) kind.fail(unknown("kind", kind.text(), names_of(kinds.members())));
  }
  Value own = entry;
  std::erase_if(own.members(),
                [](const Member& member) { return index_named(fields::kind(), member.name) < 0; });
  merge_into(settings, own);
  if (settings["brain"].is_null())
    entry.fail(R"(an enemy needs a "brain", of its own or from its kind)");
  return settings;
}

void read_enemies(const Value& document, const Places& places, ArchetypeBuilder& archetypes,
                  Overrides& overrides, Scenario& scenario, Warnings& warnings) {
  check_templates(document, archetypes, warnings);

  std::set<std::string> taken{"player"};
  for (const Value& entry : document["enemies"].one_or_many()) {
    const Settings given(entry, fields::enemy());
    const std::string id = id_of_entry(entry);
    if (id.empty())
      entry.fail(R"(an enemy needs a "brain" or a "kind", and an "id" that is not empty)");
    claim_id(id, entry, taken);
    const Value settings = enemy_settings(entry, document["kinds"]);
    const std::string kind = given.has("kind") ? given["kind"].text() : "";
    const std::vector<Site> sites =
        places.sites_up_to(limits::kActors, given["at"], given["optional"].flag());
    if (scenario.enemies.size() + sites.size() >= limits::kActors) {
      given["at"].fail(
          fmt::format("past the limit of {} actors alive at once", grouped(limits::kActors)));
    }
    for (Site site : sites) {
      const std::string name = match_name(id, site, sites.size() == 1);
      if (name != id && !taken.insert(name).second)
        given["at"].fail(fmt::format("two matches would both be named {}", in_quotes(name)));
      const std::optional<Value> own = overrides.apply(name, site);
      if (!own) continue;
      const Settings checked(*own, fields::kind());
      Value merged = settings;
      merge_into(merged, *own);
      const std::string who = "the enemy " + in_quotes(name);
      const int archetype = with_error_context(who, [&] {
        return archetypes.archetype(with_object_properties(merged, site, places.level()), kind);
      });
      const Vec start = starting_position(site, scenario.archetypes[archetype].def,
                                          scenario.world_def, given["at"], who, warnings);
      scenario.enemies.push_back({scenario.world_def.strings.add(name), archetype, start,
                                  static_cast<int>(scenario.enemies.size())});
    }
  }
}

}  // namespace peril
