#include <benchmark/benchmark.h>

#include "io/scenario/scenario_file.h"
#include "sim/episode.h"

namespace peril {
namespace {

// An iteration is one whole episode, on one thread.
void play_episodes(benchmark::State& state, const Path& file) {
  const LoadedScenario loaded = load_scenario(file);
  Episode episode(loaded.scenario);
  std::int64_t number = 0;
  while (state.KeepRunning()) {
    episode.start(1, number++);
    while (!episode.over()) episode.step();
  }
  const auto ticks = static_cast<double>(episode.tally().moments.sums[Measure::ticks]);
  state.counters["ticks"] = benchmark::Counter(ticks, benchmark::Counter::kIsRate);
}

bool register_scenarios() {
  for (const Path& file : scenario_files({PERIL_ROOT "/scenarios"})) {
    const std::string name = "scenario/" + file.stem().stem().string();
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
    benchmark::RegisterBenchmark(name.c_str(), play_episodes, file)->Unit(benchmark::kMicrosecond);
  }
  return true;
}

[[maybe_unused]] const bool registered = register_scenarios();

}  // namespace
}  // namespace peril
