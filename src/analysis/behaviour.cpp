#include "analysis/behaviour.h"

#include <map>
#include <tuple>

namespace peril {

std::vector<StateCount> state_counts(const Scenario& scenario, const Census& census) {
  std::vector<StateCount> counts;
  std::map<std::tuple<Word, Word, Word>, std::size_t> places;
  for (const Breed& breed : scenario.breeds) {
    std::size_t counter = breed.first_counter;
    for (const State& state : breed.program->chart().states) {
      const auto [place, is_new] =
          places.try_emplace({breed.build.kind, breed.build.brain, state.word}, counts.size());
      if (is_new)
        counts.push_back(
            {scenario.text(breed.build.kind), scenario.text(breed.build.brain), state.name});
      counts[place->second].entries += census.entries[counter];
      counts[place->second].ticks += census.ticks[counter++];
    }
  }
  return counts;
}

std::vector<KillCount> kill_counts(const Scenario& scenario, const Tally& tally) {
  std::vector<KillCount> counts;
  counts.reserve(tally.kills.size());
  for (const auto& [kind, count] : tally.kills) {
    counts.push_back({kind.of_player, scenario.text(kind.killer_kind),
                      scenario.text(kind.killer_state), scenario.text(kind.cause), count});
  }
  std::ranges::sort(counts, {}, [](const KillCount& c) {
    return std::tuple(!c.of_player, -c.count, c.killer_kind, c.killer_state, c.cause);
  });
  return counts;
}

std::vector<TroubleCount> troubles_of(const Census& census) {
  std::vector<TroubleCount> counts;
  for (const auto& troubles : census.troubles) {
    for (std::size_t fault = 0; fault < troubles.size(); ++fault) {
      if (troubles[fault].episodes > 0)
        counts.push_back({static_cast<Fault>(fault), troubles[fault]});
    }
  }
  std::ranges::stable_sort(counts, {},
                           [](const TroubleCount& count) { return -count.trouble.episodes; });
  return counts;
}

}  // namespace peril
