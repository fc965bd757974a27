#include <benchmark/benchmark.h>

#include "core/random.h"
#include "nav/fields.h"
#include "nav/path.h"

// The same queries on the same map, by each method. Arguments: the map's side, and the moves.
namespace peril {
namespace {

constexpr Share kWallShare = kWhole / 5;
constexpr std::size_t kQueries = 32;

Grid scattered_walls(int side) {
  Random random(1);
  std::vector<Terrain> cells(static_cast<std::size_t>(side) * side);
  for (Terrain& cell : cells) cell = random.chance(kWallShare) ? kSolid : 0;
  return {{Ruler(0, 30, side), Ruler(0, 30, side)}, cells};
}

// An iteration answers all the queries. `prepare` gives the function that answers one.
template <class Prepare>
void answer_queries(benchmark::State& state, Prepare prepare) {
  const Passage passage(scattered_walls(static_cast<int>(state.range(0))), {1, 1});
  const Frame& frame = passage.frame();
  Random random(2);
  std::vector<std::pair<Cell, Cell>> queries;
  while (queries.size() < kQueries) {
    const int from = random.below(frame.size());
    const int to = random.below(frame.size());
    if (passage.connects(from, to)) queries.emplace_back(frame.cell_at(from), frame.cell_at(to));
  }
  while (state.KeepRunning()) {
    auto answer = prepare(passage, static_cast<int>(state.range(1)));
    for (const auto& [from, to] : queries) benchmark::DoNotOptimize(answer(from, to));
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(queries));
}

void sweep(benchmark::State& state) {
  answer_queries(state, [](const Passage& passage, int moves) {
    return [&passage, moves](Cell from, Cell to) { return sweep_route(passage, from, to, moves); };
  });
}

void a_star(benchmark::State& state) {
  answer_queries(state, [](const Passage& passage, int moves) {
    return [finder = RouteFinder(passage), moves](Cell from, Cell to) mutable {
      return finder.find(from, to, moves);
    };
  });
}

// With nothing kept from one iteration to the next.
void distance_field(benchmark::State& state) {
  answer_queries(state, [](const Passage& passage, int /*moves*/) {
    return [fields = DistanceFields({&passage, 1}), frame = passage.frame()](Cell from,
                                                                             Cell to) mutable {
      return fields.reaching(0, frame.index(to), frame.index(from))[frame.index(from)];
    };
  });
}

BENCHMARK(sweep)->ArgsProduct({{64, 256}, {4, 8}})->Unit(benchmark::kMillisecond);
BENCHMARK(a_star)->ArgsProduct({{64, 256}, {4, 8}})->Unit(benchmark::kMillisecond);
BENCHMARK(distance_field)->ArgsProduct({{64, 256}, {8}})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace peril
