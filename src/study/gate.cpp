#include "study/gate.h"

#include <fmt/core.h>

#include <set>

#include "analysis/phrase.h"
#include "core/text.h"
#include "io/scenario/expect.h"

namespace peril {
namespace {

// By its last part alone, so that folders may be moved.
std::string level_of(const LoadedScenario& loaded) {
  const Value& map = loaded.document["map"];
  if (map["file"].is_null()) return {};
  const std::string file = Path(map["file"].text()).filename().string();
  return map["level"].is_null() ? file : file + ": " + map["level"].text();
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
    enter(file, load(file));
    std::ranges::move(metrics_for(entrants_.back().loaded.scenario), std::back_inserter(metrics));
  }
  tolerances_ = Tolerances(request_.tolerances, metrics);
  warn_of_unused_expectations();
  if (is_idle())
    warnings_.emplace_back("nothing can fail: no expectation applies, and there is no --baseline");
  if (request_.updates) warn_of_leftovers();
}

bool BalanceGate::is_idle() const {
  return request_.baseline.empty() && std::ranges::all_of(entrants_, [](const Entrant& entrant) {
           return entrant.expectations.empty();
         });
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
    old_ = read_baselines(request_.baseline);
  } catch (const InputError& error) {
    throw InputError(error.what() + std::string("\n  restore the baseline, or delete it and write "
                                                "it anew with --update"));
  }
}

void BalanceGate::enter(const Path& file, LoadedScenario loaded) {
  for (const Entrant& other : entrants_) {
    if (other.loaded.scenario.name != loaded.scenario.name) continue;
    throw InputError(fmt::format("{} and {} share the name {}; rename one, or check them apart",
                                 other.file.string(), file.string(),
                                 in_quotes(loaded.scenario.name)));
  }
  Entrant& entrant = entrants_.emplace_back(Entrant{file, std::move(loaded)});
  Warnings misses;
  entrant.expectations =
      read_expectations(entrant.loaded.document["expect"], entrant.loaded.scenario, misses);
  if (!misses.empty()) {
    throw InputError(fmt::format("{}\n  in {}; with \"optional\": true, it would be skipped there",
                                 misses.front(), file.string()));
  }
  entrant.baseline = baseline_for(entrant.loaded);
  entrant.seed = request_.seed.value_or(entrant.baseline ? entrant.baseline->seed : 1);
  if (request_.is_exact && !request_.updates) check_exactness(entrant);
  if (entrant.baseline) warn_of_differences(entrant);
}

const Baseline* BalanceGate::baseline_for(const LoadedScenario& loaded) {
  if (request_.baseline.empty()) return nullptr;
  const std::string& name = loaded.scenario.name;
  const auto found = old_.find(name);
  const bool fits = found != old_.end() && found->second.level == level_of(loaded);
  if (!fits && request_.updates) return nullptr;
  if (found == old_.end()) {
    std::vector<std::string> names;
    for (const auto& entry : old_) names.push_back(in_quotes(entry.first));
    throw InputError(fmt::format("{}: it is the baseline of {}, and not of {}; --update adds that",
                                 request_.baseline, names.empty() ? "nothing" : phrase::list(names),
                                 in_quotes(name)));
  }
  if (!fits) {
    throw InputError(fmt::format("{}: its {} is another scenario, which plays {} and not {}",
                                 request_.baseline, in_quotes(name),
                                 level_text(found->second.level), level_text(level_of(loaded))));
  }
  return &found->second;
}

void BalanceGate::warn_of_differences(const Entrant& entrant) {
  const Baseline& baseline = *entrant.baseline;
  const Scenario& scenario = entrant.loaded.scenario;
  const auto warn = [&](const std::string& text) {
    warnings_.push_back(fmt::format("{}: {}", scenario.name, text));
  };
  if (baseline.engine != kEngine) {
    warn(
        fmt::format("engine {} played its baseline and this is engine {}, so a change may be "
                    "peril's and not the level's",
                    baseline.engine, kEngine));
  }
  if (!baseline.flags.empty() && baseline.flags != request_.flags)
    warn(fmt::format("its baseline was played with {}, and this check is not",
                     trimmed(baseline.flags)));
  if (request_.updates && request_.budget < baseline.episodes) {
    warn(fmt::format("its baseline shrinks from {} episodes to {}, and will tell less",
                     grouped(baseline.episodes), grouped(request_.budget)));
  }
  if (!request_.updates && baseline.blocks != Blocks::over(scenario.stage.grid.frame())) {
    warn(
        "the level's size has changed, and all in it may have shifted. Until --update, places are "
        "compared only in zones that stayed as they were");
  }
}

// An optional entry with a slip in it would otherwise vanish.
void BalanceGate::warn_of_unused_expectations() {
  std::set<std::string> unused;
  for (const Entrant& entrant : entrants_) {
    for (const Member& entry : entrant.loaded.document["expect"].members()) {
      if (!entry.value.is_null()) unused.insert(entry.name);
    }
  }
  for (const Entrant& entrant : entrants_) {
    for (const Expectation& expected : entrant.expectations) unused.erase(expected.name);
  }
  for (const std::string& name : unused) {
    warnings_.push_back(
        fmt::format("the optional expectation {} is skipped: no scenario here has "
                    "what it names",
                    in_quotes(name)));
  }
}

void BalanceGate::check_exactness(const Entrant& entrant) const {
  const Baseline& baseline = *entrant.baseline;
  const std::string name = in_quotes(entrant.loaded.scenario.name);
  if (entrant.seed != baseline.seed)
    throw InputError(fmt::format("--exact needs the seed of the baseline, which for {} is {}", name,
                                 baseline.seed));
  if (request_.budget < baseline.episodes)
    throw InputError(fmt::format("--exact needs all the baseline's episodes: for {}, --episodes {}",
                                 name, baseline.episodes));
}

void BalanceGate::warn_of_leftovers() {
  std::vector<std::string> names;
  for (const auto& entry : old_) {
    const auto is_it = [&](const Entrant& one) { return one.loaded.scenario.name == entry.first; };
    if (std::ranges::none_of(entrants_, is_it)) names.push_back(in_quotes(entry.first));
  }
  if (names.empty()) return;
  warnings_.push_back(
      fmt::format("{}: it also holds {}, kept as before; delete what you no longer need",
                  request_.baseline, phrase::list(names)));
}

Check BalanceGate::play(const Entrant& entrant, int threads,
                        std::function<void(std::int64_t)> on_progress) {
  const Scenario& scenario = entrant.loaded.scenario;
  Evidence evidence(scenario, entrant.expectations, Blocks::over(scenario.stage.grid.frame()));
  if (request_.baseline.empty() && entrant.expectations.empty()) return {std::move(evidence)};
  const CheckPlan plan{entrant.seed,
                       request_.budget,
                       static_cast<int>(entrants_.size()),
                       tolerances_,
                       request_.is_exact && !request_.updates,
                       !request_.updates};
  Check done = check(std::move(evidence), entrant.baseline, plan,
                     playing(entrant.seed, threads, std::move(on_progress)));
  if (request_.updates) {
    new_[scenario.name] = baseline_of(done.evidence, entrant.seed, level_of(entrant.loaded));
    new_[scenario.name].flags = request_.flags;
  }
  return done;
}

void BalanceGate::write_baseline() const {
  revise_file(request_.baseline, [&] {
    Baselines all = new_;
    // Read again, since another update may have ended while this one played.
    if (std::filesystem::exists(request_.baseline)) all.merge(read_baselines(request_.baseline));
    return text_of(all);
  });
}

}  // namespace peril
