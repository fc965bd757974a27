#include "cli/scenario_flags.h"

#include "cli/console.h"
#include "store/heat_use.h"

namespace peril {
namespace {

LoadedScenario print_warnings(LoadedScenario loaded) {
  console::warn(loaded.warnings);
  return loaded;
}

}  // namespace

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
  return print_warnings(variant(path, {}));
}

LoadedScenario ScenarioFlags::load(const Value& document, const Path& path) const {
  return print_warnings(with_heat(load_scenario(document, path, settings)));
}

LoadedScenario ScenarioFlags::variant(const Path& path,
                                      const std::vector<std::string>& more) const {
  std::vector<std::string> all = settings;
  all.insert(all.end(), more.begin(), more.end());
  return with_heat(load_scenario(path, all));
}

LoadedScenario ScenarioFlags::with_heat(LoadedScenario loaded) const {
  if (!heat.empty()) use_heat_file_after_trial(loaded, heat, static_cast<int>(threads));
  return loaded;
}

}  // namespace peril
