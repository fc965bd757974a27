#include "cli/scenario_flags.h"

#include "cli/console.h"
#include "io/scenario/heat_use.h"

namespace peril {

void declare_settings(Flags& flags, std::vector<std::string>& settings) {
  flags.add("--set", settings, "PATH=VALUE", "Change a setting of the scenario; may be repeated");
}

void declare_heat(Flags& flags, std::string& heat) {
  flags.add("--heat", heat, "FILE",
            "Let the enemies read the heat.json of a run, a log or `peril learn`");
}

void ScenarioFlags::declare_without_heat(Flags& flags) {
  flags.add("--seed", seed, 0, kLargestSeed, "The same seed gives the same episodes (default 1)");
  declare_settings(flags, settings);
}

void ScenarioFlags::declare(Flags& flags) {
  declare_without_heat(flags);
  declare_heat(flags, heat);
}

LoadedScenario ScenarioFlags::load(const Path& path) const {
  return finish(load_scenario(path, settings));
}

LoadedScenario ScenarioFlags::load(const Value& document, const Path& path) const {
  return finish(load_scenario(document, path, settings));
}

LoadedScenario ScenarioFlags::variant(const Path& path,
                                      const std::vector<std::string>& more) const {
  std::vector<std::string> all = settings;
  all.insert(all.end(), more.begin(), more.end());
  LoadedScenario loaded = load_scenario(path, all);
  if (!heat.empty()) use_heat_file(loaded, heat);
  return loaded;
}

LoadedScenario ScenarioFlags::finish(LoadedScenario loaded) const {
  if (!heat.empty()) use_heat_file(loaded, heat);
  console::warn(loaded.warnings);
  return loaded;
}

}  // namespace peril
