#include "support/scenarios.h"

#include "io/json/parse.h"
#include "sim/planner.h"
#include "support/files.h"

namespace peril::test {

LoadedScenario load(std::string_view json, const std::vector<std::string>& settings) {
  return load_scenario(parse_json(json, {"test.peril.json"}), "test.peril.json", settings);
}

std::string refusal(std::string_view json, const std::vector<std::string>& settings) {
  return refusal_of([&] { load(json, settings); });
}

std::vector<Path> shipped_scenarios() { return scenario_files({project("scenarios").string()}); }

Results play(const Scenario& scenario, const Batch& batch) {
  struct Collector final : Sink {
    void take(std::span<const Kill> more, std::span<const Result> ended) override {
      results.insert(results.end(), ended.begin(), ended.end());
      kills.insert(kills.end(), more.begin(), more.end());
    }
    std::vector<Kill> kills;
    std::vector<Result> results;
  } collector;
  Tally tally = play_batch(scenario, batch, collector);
  return {std::move(tally), std::move(collector.kills), std::move(collector.results)};
}

void teach(Scenario& scenario, const Heat& heat) {
  Lessons lessons{lore_of(scenario, heat)};
  lessons.orders = Planner(scenario, *lessons.lore).plan();
  lessons.dread = std::make_shared<const std::vector<Share>>(
      dread_of(heat.player_deaths, scenario.stage.open_grid()));
  scenario.lessons = std::make_shared<const Lessons>(lessons);
}

}  // namespace peril::test
