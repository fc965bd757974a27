#include "study/gate.h"

#include <fmt/core.h>

#include <set>

#include "analysis/phrase.h"
#include "core/assert.h"
#include "core/text.h"
#include "files/encoding.h"
#include "files/shareable.h"
#include "files/spelling.h"
#include "scenario/expect.h"
#include "validate/validate.h"

namespace peril {
namespace {

// A level is named without its folder, so that folders may be moved.
std::string level_of(const LoadedScenario& loaded) {
  const Value& map = loaded.document["map"];
  if (map["file"].is_null()) return {};
  const std::string file = path_from_text(map["file"].text()).filename().string();
  return map["level"].is_null() ? file : file + ": " + map["level"].text();
}

ScenarioId id_of(const BalanceGate::GatedScenario& gated) {
  // The baseline is JSON, which holds only valid text.
  return {valid_utf8(gated.loaded.scenario.name), valid_utf8(level_of(gated.loaded)), gated.file};
}

std::string level_text(const std::string& level) {
  return level.empty() ? "a level written in the scenario" : "the level " + in_quotes(level);
}

}  // namespace

BalanceGate::BalanceGate(GateRequest request, const std::vector<Path>& files,
                         const std::function<LoadedScenario(const Path&)>& load)
    : request_(std::move(request)) {
  read_baseline();
  std::vector<Metric> metrics;
  for (const Path& file : files) {
    add_scenario(file, load(file));
    std::ranges::move(metrics_for(scenarios_.back().loaded.scenario), std::back_inserter(metrics));
  }
  tolerances_ = Tolerances(request_.tolerances, metrics);
  warn_of_unused_expectations();
}

std::vector<BaselineEntry*> BalanceGate::missing() {
  return BaselineIndex(request_.baseline, old_entries_).missing(ids_, request_.has_folder);
}

void BalanceGate::read_baseline() {
  if (request_.baseline.empty()) {
    if (request_.updates || request_.is_exact || !request_.tolerances.empty())
      throw InputError("--update, --exact and --tolerance need --baseline FILE");
    return;
  }
  std::error_code unreadable;
  if (!std::filesystem::exists(request_.baseline, unreadable) && !unreadable) {
    if (request_.updates) return;
    throw InputError(request_.baseline + ": there is no such baseline; --update writes one");
  }
  try {
    old_entries_ = read_baselines(request_.baseline);
  } catch (const InputError& error) {
    throw InputError(error.what() + std::string("\n  restore the baseline, or delete it and write "
                                                "it anew with --update"));
  }
}

void BalanceGate::add_scenario(const Path& file, LoadedScenario loaded) {
  for (const GatedScenario& other : scenarios_) {
    if (other.loaded.scenario.name != loaded.scenario.name) continue;
    throw InputError(fmt::format("{} and {} share the name {}; rename one, or check them apart",
                                 other.file.string(), file.string(),
                                 in_quotes(loaded.scenario.name)));
  }
  GatedScenario& gated = scenarios_.emplace_back(GatedScenario{file, std::move(loaded)});
  Warnings unknown_names;
  gated.expectations =
      read_expectations(gated.loaded.document["expect"], gated.loaded.scenario, unknown_names);
  if (!unknown_names.empty()) {
    throw InputError(fmt::format("{}\n  in {}; with \"optional\": true, it would be skipped there",
                                 unknown_names.front(), file.string()));
  }
  const Scenario& scenario = gated.loaded.scenario;
  if (!scenario.goal.empty()) gated.obstacles = goal_obstacles(scenario);
  gated.baseline = baseline_for(ids_.emplace_back(id_of(gated)));
  gated.seed = request_.seed.value_or(gated.baseline ? gated.baseline->seed : 1);
  if (request_.is_exact && !request_.updates) check_exactness(gated);
  if (gated.baseline) warn_of_differences(gated);
}

const Baseline* BalanceGate::baseline_for(const ScenarioId& scenario) {
  if (request_.baseline.empty()) return nullptr;
  const BaselineEntry* found = BaselineIndex(request_.baseline, old_entries_).find(scenario);
  // A retired entry is never reported missing, so its scenario could vanish again unnoticed.
  if (found && found->is_retired && !found->file.empty() && !request_.updates) {
    throw InputError(fmt::format("{}: its {} is retired; --update takes it back", request_.baseline,
                                 in_quotes(scenario.name)));
  }
  if (found && found->baseline.level == scenario.level) return &found->baseline;
  if (request_.updates) return nullptr;
  if (!found && old_entries_.contains(scenario.name)) found = &old_entries_.at(scenario.name);
  if (found) {
    throw InputError(fmt::format(
        "{}: its {} is another scenario, which plays {} and not {}; --update accepts this one",
        request_.baseline, in_quotes(scenario.name), level_text(found->baseline.level),
        level_text(scenario.level)));
  }
  std::vector<std::string> names;
  for (const auto& entry : old_entries_) names.push_back(in_quotes(entry.first));
  throw InputError(fmt::format("{}: it is the baseline of {}, and not of {}; --update adds that",
                               request_.baseline, names.empty() ? "nothing" : phrase::list(names),
                               in_quotes(scenario.name)));
}

void BalanceGate::warn_of_differences(GatedScenario& gated) const {
  const Baseline& baseline = *gated.baseline;
  const Scenario& scenario = gated.loaded.scenario;
  const auto warn = [&](const std::string& text) {
    gated.loaded.warnings.push_back(fmt::format("{}: {}", scenario.name, text));
  };
  if (baseline.engine != kEngine) {
    warn(
        fmt::format("engine {} played its baseline and this is engine {}, so a change may be "
                    "peril's and not the level's",
                    baseline.engine, kEngine));
  }
  if (!baseline.flags.empty() && baseline.flags != shareable(request_.flags))
    warn(fmt::format("its baseline was played with {}, and this check is not",
                     trimmed(baseline.flags)));
  if (request_.updates && request_.budget < baseline.episodes) {
    warn(fmt::format("its baseline shrinks from {} episodes to {}, and will tell less",
                     grouped(baseline.episodes), grouped(request_.budget)));
  }
  if (request_.updates) return;
  if (baseline.blocks != Blocks::over(scenario.world_def.grid.layout())) {
    warn(
        "the level's size has changed. Deaths are compared on the baseline's blocks, and those in "
        "a new part count in the nearest one");
  }
  const Blocks blocks = blocks_over(baseline, scenario);
  for (const Zone& zone : scenario.world_def.zones) {
    if (!zone.name.empty() && !has_zone(baseline, zone, blocks))
      warn(fmt::format(
          "the zone {} is new or redrawn, so until --update only its blocks are compared",
          in_quotes(zone.name)));
  }
}

// Without this warning, an optional entry with a typo would be skipped silently.
void BalanceGate::warn_of_unused_expectations() {
  std::set<std::string> unused;
  for (const GatedScenario& gated : scenarios_) {
    for (const Member& entry : gated.loaded.document["expect"].members()) {
      if (!entry.value.is_null()) unused.insert(entry.name);
    }
  }
  for (const GatedScenario& gated : scenarios_) {
    for (const Expectation& expected : gated.expectations) unused.erase(expected.name);
  }
  for (const std::string& name : unused) {
    warnings_.push_back(
        fmt::format("the optional expectation {} is skipped: no scenario here has "
                    "what it names",
                    in_quotes(name)));
  }
}

void BalanceGate::check_exactness(const GatedScenario& gated) const {
  PERIL_ASSERT(gated.baseline);
  const Baseline& baseline = *gated.baseline;
  const std::string name = in_quotes(gated.loaded.scenario.name);
  if (gated.seed != baseline.seed)
    throw InputError(fmt::format("--exact needs the seed of the baseline, which for {} is {}", name,
                                 baseline.seed));
  if (request_.budget < baseline.episodes)
    throw InputError(fmt::format("--exact needs all the baseline's episodes: for {}, --episodes {}",
                                 name, baseline.episodes));
}

Check BalanceGate::play(const GatedScenario& gated, int threads,
                        std::function<void(std::int64_t)> on_progress) {
  const Scenario& scenario = gated.loaded.scenario;
  const Blocks blocks = gated.baseline && !request_.updates
                            ? blocks_over(*gated.baseline, scenario)
                            : Blocks::over(scenario.world_def.grid.layout());
  Evidence evidence(scenario, gated.expectations, blocks);
  if (request_.baseline.empty() && gated.expectations.empty()) return {std::move(evidence)};
  const CheckPlan plan{gated.seed,
                       request_.budget,
                       static_cast<int>(scenarios_.size()),
                       tolerances_,
                       request_.is_exact && !request_.updates,
                       !request_.updates,
                       !gated.obstacles.empty()};
  Check result = check(std::move(evidence), gated.baseline, plan,
                       simulated_episodes(gated.seed, threads, std::move(on_progress)));
  if (request_.updates) {
    Baseline baseline = baseline_of(result.evidence, gated.seed, level_of(gated.loaded));
    baseline.flags = shareable(request_.flags);
    new_entries_.emplace_back(id_of(gated), std::move(baseline));
  }
  return result;
}

Warnings BalanceGate::write_baseline() const {
  Warnings warnings;
  // The file is read again, since another update may have ended while this one played.
  const std::optional<Path> copy = revise_baselines(request_.baseline, [&](Baselines& entries) {
    BaselineIndex index(request_.baseline, entries);
    for (BaselineEntry* entry : index.missing(ids_, request_.has_folder)) {
      // The folder may be a partial copy, whose original still has the file.
      if (index.is_in_place(*entry)) continue;
      entry->is_retired = true;
      warnings.push_back(
          fmt::format("{}: {} was not found. Its entry is kept, marked \"retired\", and no longer "
                      "fails a check",
                      request_.baseline, in_quotes(entry->name)));
    }
    for (const auto& [scenario, baseline] : new_entries_) index.put(scenario, baseline);
  });
  if (copy) {
    warnings.push_back(fmt::format("{}: it was edited by hand, so it was first copied to {}",
                                   request_.baseline, copy->string()));
  }
  return warnings;
}

}  // namespace peril
