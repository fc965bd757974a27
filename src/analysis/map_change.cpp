#include "analysis/map_change.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/phrase.h"
#include "core/assert.h"
#include "core/text.h"

namespace peril {
namespace {

// The map is cut into square patches of three sizes: small ones to place a sharp change, and large
// ones to catch a faint, wide one. The smallest are about this many, and at least 2 cells a side.
constexpr double kSmallPatches = 600;
constexpr int kPatchSizes = 3;
// A patch with less harm in both runs together could never pass, so it is not counted as a test.
constexpr double kMinHarm = 8;
// This is added to both sides of a drawn ratio, to keep it finite.
constexpr double kPseudoDeaths = 0.5;
constexpr int kDigits = 3;
constexpr double kMinShadeDrawn = 0.15;  // doublings
constexpr double kEpisodesQuoted = 100;  // Sentences give the harm per this many episodes.

// Returns an axis that covers both, in the cells of `after`.
GridAxis spanning(const GridAxis& before, const GridAxis& after) {
  const std::int64_t size = after.cell_size();
  const auto cells_for = [&](std::int64_t length) {
    return std::max<std::int64_t>(0, (length + size - 1) / size);
  };
  const std::int64_t ahead = cells_for(std::int64_t{after.origin()} - before.origin());
  return {static_cast<double>(after.origin() - ahead * size) / kPixel, to_pixels(after.cell_size()),
          ahead + after.cells() + cells_for(std::int64_t{before.end()} - after.end())};
}

template <class Rows>
void add_row(Rows& to, int target, const Rows& from, int cell) {
  if (!from.has(cell)) return;
  auto& row = to.mutable_row(target);
  for (std::size_t column = 0; column < row.size(); ++column) row[column] += from[cell][column];
}

struct Rates {
  Rate per_episode;
  Rate per_second;
};

Rates rates_in(std::span<const int> cells, const Tally& tally, Harm harm) {
  const GroupedCounts& grouped = tally.grouped;
  Rates rates;
  const auto add = [](GroupValues& sums, const auto& table, int cell, double factor) {
    for (int group = 0; group < kGroups && table.has(cell); ++group)
      sums[group] += static_cast<double>(table[cell][group]) * factor;
  };
  for (const int cell : cells) {
    GroupValues& count = rates.per_second.count;
    if (harm == Harm::damage) {
      add(count, grouped.damage, cell, 1);
    } else {
      add(count, harm == Harm::deaths ? grouped.deaths : grouped.sightings, cell, 1);
    }
    add(rates.per_second.per, grouped.exposure, cell, 1.0 / tally.heat.tick_rate);
  }
  rates.per_episode.count = rates.per_second.count;
  for (int group = 0; group < kGroups; ++group)
    rates.per_episode.per[group] = static_cast<double>(group_size(group, tally.moments.episodes));
  return rates;
}

// A patch stops at walls and at the edges of zones.
std::vector<Cells> patches_of(const LevelInfo& level_info) {
  const GridLayout& layout = level_info.layout();
  std::vector<int> zones(layout.size());
  for (int zone = 0; zone < std::ssize(level_info.zones); ++zone) {
    for (const Box& box : level_info.zones[zone].boxes)
      layout.for_each_index(layout.nearest_cells(box), [&](int cell) { zones[cell] = zone + 1; });
  }
  std::vector<Cells> patches;
  int side = std::max(2, rounded(std::sqrt(layout.size() / kSmallPatches)));
  for (int size = 0; size < kPatchSizes; ++size, side *= 2) {
    std::vector<int> kinds(layout.size());
    for (int index = 0; index < layout.size(); ++index) {
      const Cell cell = layout.cell_at(index);
      // Four colours alternate, so that no two squares that touch have the same one.
      kinds[index] = 1 + cell.x / side % 2 + 2 * (cell.y / side % 2) + 4 * zones[index];
      if (level_info.grid.is(cell, kSolid)) kinds[index] = 0;
    }
    for (Cells& patch : connected_areas(level_info.grid, kinds))
      patches.push_back(std::move(patch));
  }
  return patches;
}

struct PatchTest {
  std::size_t patch = 0;
  double p_value = 1;
  double doublings = 0;
};

PatchTest test_patch(std::size_t patch, const Rate& before, const Rate& after, bool paired) {
  const RateChange change = change_between(before, after, paired);
  const double pseudo_rate =
      kPseudoDeaths / std::max(1.0, std::min(sum_of(before.per), sum_of(after.per)));
  const double doublings = std::log2((change.after + pseudo_rate) / (change.before + pseudo_rate));
  return {patch, change.p_value(),
          std::copysign(std::max(std::abs(doublings), kMinShadeDrawn), doublings)};
}

// Keeps the tests that pass Holm's correction for multiple comparisons.
void keep_significant(std::vector<PatchTest>& tests, double alpha) {
  std::ranges::stable_sort(tests, {}, &PatchTest::p_value);
  std::size_t passed = 0;
  while (passed < tests.size() &&
         tests[passed].p_value * static_cast<double>(tests.size() - passed) <= alpha)
    ++passed;
  tests.resize(passed);
}

std::string change_text(const RateChange& change, double factor) {
  return fmt::format("from {} to {}", significant(change.before * factor, kDigits),
                     significant(change.after * factor, kDigits));
}

struct ComparedTallies {
  const LevelInfo& level_info;
  const Tally& before;
  const Tally& after;
  bool paired;
};

// Returns "More deaths ", or "More danger " where only the rate in time has clearly changed.
std::string title_for(Harm harm, bool is_worse, bool does_count_agree) {
  if (!does_count_agree && harm == Harm::deaths) return is_worse ? "More danger " : "Less danger ";
  const char* fewer = harm == Harm::damage ? "Less" : "Fewer";
  return fmt::format("{} {} {}", is_worse ? "More" : fewer,
                     kHarmNames[static_cast<std::size_t>(harm)],
                     does_count_agree ? "" : "for the time spent ");
}

RegionChange region_of(Cells cells, bool is_worse, Harm harm, const ComparedTallies& runs) {
  const Rates from = rates_in(cells, runs.before, harm);
  const Rates to = rates_in(cells, runs.after, harm);
  std::iter_swap(cells.begin(), std::ranges::max_element(cells, {}, [&](int cell) {
                   const auto in = [&](const Tally& tally) {
                     return rates_in({&cell, 1}, tally, harm).per_episode.value();
                   };
                   return (in(runs.after) - in(runs.before)) * (is_worse ? 1 : -1);
                 }));
  RegionChange region{is_worse, cells,
                      change_between(from.per_episode, to.per_episode, runs.paired),
                      change_between(from.per_second, to.per_second, runs.paired)};
  const RateChange& count = region.per_episode;
  region.title =
      title_for(harm, is_worse,
                (count.difference() > 0) == is_worse && count.p_value() < kSignificanceLevel) +
      runs.level_info.name_of(cells.front());
  const bool does_rise = count.difference() >= 0;
  region.text = fmt::format(
      "On {}, the {} in 100 episodes {} {}, {} by {}. ", runs.level_info.extent_of(cells),
      kHarmNames[static_cast<std::size_t>(harm)], harm == Harm::damage ? "goes" : "go",
      change_text(count, kEpisodesQuoted), does_rise ? "up" : "down",
      phrase::with_interval(
          count.estimate().times(does_rise ? kEpisodesQuoted : -kEpisodesQuoted)));
  if (sum_of(from.per_second.per) == 0 || sum_of(to.per_second.per) == 0) {
    region.text += sum_of(to.per_second.per) == 0 ? "The player no longer goes there."
                                                  : "The player did not go there before.";
  } else {
    region.text += fmt::format(
        "The rate for each second spent there goes {}, and the time there {} s an episode.",
        change_text(region.per_second, 1),
        change_text({sum_of(from.per_second.per) / sum_of(from.per_episode.per),
                     sum_of(to.per_second.per) / sum_of(to.per_episode.per)},
                    1));
  }
  return region;
}

MapChange map_change(const ComparedTallies& runs, std::span<const Cells> patches, Harm harm,
                     double alpha) {
  const auto& [level_info, before, after, paired] = runs;
  const int size = level_info.layout().size();
  PERIL_ASSERT(before.heat.layout.size() == size && after.heat.layout.size() == size);
  std::vector<PatchTest> tests;
  for (std::size_t patch = 0; patch < patches.size(); ++patch) {
    const Rates from = rates_in(patches[patch], before, harm);
    const Rates to = rates_in(patches[patch], after, harm);
    if (sum_of(from.per_episode.count) + sum_of(to.per_episode.count) < kMinHarm) continue;
    tests.push_back(test_patch(patch, from.per_episode, to.per_episode, paired));
    tests.push_back(test_patch(patch, from.per_second, to.per_second, paired));
  }
  MapChange change{.harm = harm, .tests = static_cast<int>(tests.size())};
  keep_significant(tests, alpha);

  std::vector<double>& values = change.surface.values;
  values.resize(size);
  // Small patches come first. A large one is drawn only where no small one has placed the change.
  std::ranges::stable_sort(tests, {}, &PatchTest::patch);
  std::vector<int> signs(size);
  for (const PatchTest& test : tests) {
    const Cells& cells = patches[test.patch];
    if (std::ranges::any_of(cells, [&](int cell) { return signs[cell] != 0; })) continue;
    for (const int cell : cells) {
      values[cell] = test.doublings;
      signs[cell] = test.doublings > 0 ? 1 : -1;
    }
  }
  for (int cell = 0; cell < size; ++cell) {
    const bool is_seen = before.heat.player_ticks[cell] + after.heat.player_ticks[cell] > 0;
    change.surface.evidence.push_back(is_seen ? Surface::Evidence::enough
                                              : Surface::Evidence::none);
    if (!is_seen) values[cell] = 0;
  }
  for (Cells& cells : connected_areas(level_info.grid, signs)) {
    const bool is_worse = signs[cells.front()] > 0;
    std::erase_if(cells, [&](int cell) { return values[cell] == 0; });
    if (!cells.empty()) change.regions.push_back(region_of(cells, is_worse, harm, runs));
  }
  std::ranges::stable_sort(change.regions, std::greater<>(), [](const RegionChange& region) {
    return std::abs(region.per_episode.difference());
  });
  return change;
}

}  // namespace

Grid common_grid(const Grid& before, const Grid& after) {
  const GridLayout layout{spanning(before.layout().columns, after.layout().columns),
                          spanning(before.layout().rows, after.layout().rows)};
  std::vector<Terrain> terrain(layout.size());
  for (int index = 0; index < layout.size(); ++index) {
    const Vec centre = layout.box(layout.cell_at(index)).centre();
    terrain[index] = after.terrain_at(centre);
    if ((before.terrain_at(centre) & kSolid) == 0) terrain[index] &= ~kSolid;
  }
  return {layout, terrain};
}

Tally regridded(const Tally& tally, const Grid& grid) {
  const GridLayout& from = tally.heat.layout;
  Tally moved{Heat(grid, tally.heat.tick_rate), GroupedCounts(grid.layout().size(), 1)};
  moved.moments = tally.moments;
  for (int cell = 0; cell < from.size(); ++cell) {
    const int target = grid.layout().nearest_index(from.box(from.cell_at(cell)).centre());
    for (const HeatLayer& layer : kHeatLayers)
      (moved.heat.*layer.counts)[target] += (tally.heat.*layer.counts)[cell];
    add_row(moved.grouped.deaths, target, tally.grouped.deaths, cell);
    add_row(moved.grouped.damage, target, tally.grouped.damage, cell);
    add_row(moved.grouped.sightings, target, tally.grouped.sightings, cell);
    add_row(moved.grouped.exposure, target, tally.grouped.exposure, cell);
  }
  return moved;
}

std::vector<MapChange> map_changes(const LevelInfo& level_info, const Tally& before,
                                   const Tally& after, bool paired) {
  std::vector<Harm> harms{Harm::deaths};
  // A run that did not count sightings did not split its damage by group either.
  if (before.moments.has(Measure::sightings) && after.moments.has(Measure::sightings)) {
    const auto sum = [&](Measure measure) {
      return before.moments.sums[measure] + after.moments.sums[measure];
    };
    if (sum(Measure::damage) > sum(Measure::deaths)) harms.push_back(Harm::damage);
    if (sum(Measure::sightings) > 0) harms.push_back(Harm::sightings);
  }
  const std::vector<Cells> patches = patches_of(level_info);
  std::vector<MapChange> changes;
  changes.reserve(harms.size());
  for (const Harm harm : harms)
    changes.push_back(map_change({level_info, before, after, paired}, patches, harm,
                                 kSignificanceLevel / static_cast<double>(harms.size())));
  return changes;
}

}  // namespace peril
