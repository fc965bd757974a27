#include "analysis/difficulty.h"

#include <algorithm>
#include <tuple>

#include "analysis/obstacles.h"
#include "sim/obstacle_map.h"

namespace peril {
namespace {

// The errors of a novice and of an expert are this many times those of the scenario's own player.
// From the default skill, that is about a skill of 0.4 and of 0.9.
constexpr double kNoviceErrors = 2;
constexpr double kExpertErrors = 1.0 / 3;
// Each of the two plays this part of the run's episodes, within these bounds.
constexpr int kRunEpisodesPerReplay = 5;
constexpr std::int64_t kMinReplays = 100;
constexpr std::int64_t kMaxReplays = 1000;
// A stretch with fewer tries has no point on the curve.
constexpr double kMinStretchTries = 10;
// A spike is surely this many times the mean of the values this near it, on either side.
constexpr double kSpikeContrast = 1.5;
constexpr std::ptrdiff_t kSpikeNeighbours = 3;
// It is also at least this share of the highest value, so that a bump on easy ground is none.
constexpr double kMinSpikeHeight = 0.25;

struct IgnoringSink final : Sink {
  void take(std::span<const Kill> /*kills*/, std::span<const Result> /*results*/) override {}
};

Difficulty::Curve curve_of(std::string_view player, const Scenario& scenario, const Tally& tally) {
  const Moments& moments = tally.moments;
  Difficulty::Curve curve{
      player, moments.episodes, share_of(moments.sums[Measure::won], moments.episodes),
      mean_of(moments, Measure::damage).times(1.0 / scenario.player.def.health)};
  if (!tally.obstacles) return curve;
  const double seconds = 1.0 * scenario.obstacle_map->stretch_ticks / scenario.world_def.tick_rate;
  for (const auto& [id, counts] : tally.obstacles->tries) {
    const Rate hurt = rate_of(counts, &TryCounts::hurt);
    if (id.kind == ObstacleId::Kind::stretch && sum_of(hurt.per) >= kMinStretchTries)
      curve.stretches.push_back({(id.number + 0.5) * seconds, hurt.share()});
  }
  return curve;
}

Difficulty::Curve replayed_curve(std::string_view player, double errors, Scenario scenario,
                                 Batch batch) {
  for (Persona& persona : std::get<SeekerPlan>(scenario.player.bot).personas)
    persona.limits = persona.limits.with_errors_times(errors);
  batch.episodes = std::min(
      batch.episodes, std::clamp(batch.episodes / kRunEpisodesPerReplay, kMinReplays, kMaxReplays));
  IgnoringSink sink;
  return curve_of(player, scenario, play_batch(scenario, batch, sink));
}

// Returns the stretch's cell with the most damage, or else with the most time.
int cell_of(const Difficulty::Stretch& stretch, const Scenario& scenario, const Heat& heat) {
  const ObstacleMap& map = *scenario.obstacle_map;
  const ObstacleId id{ObstacleId::Kind::stretch,
                      static_cast<int>(stretch.seconds * heat.tick_rate / map.stretch_ticks)};
  const auto rank = [&](int cell) {
    const bool is_own =
        std::ranges::any_of(map.areas_at(cell), [&](int area) { return map.areas[area].id == id; });
    return std::tuple(is_own, heat.player_damage[cell], heat.player_ticks[cell]);
  };
  int best = 0;
  for (int cell = 1; cell < heat.layout.size(); ++cell) {
    if (heat.player_ticks[cell] > 0 && rank(cell) > rank(best)) best = cell;
  }
  return best;
}

}  // namespace

std::vector<bool> spikes_in(std::span<const Estimate> values) {
  const std::ptrdiff_t count = std::ssize(values);
  std::vector<bool> spikes(count);
  if (count < 2) return spikes;
  // Any value might have been the spike, so each interval is widened to allow for that many tries.
  const double widening = critical_z(kSignificanceLevel / static_cast<double>(count)) / kZ;
  const double highest = std::ranges::max(values, {}, &Estimate::value).value;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const Estimate& own = values[i];
    double around = 0;
    int neighbours = 0;
    bool is_peak = own.high && own.value >= kMinSpikeHeight * highest;
    for (auto j = std::max<std::ptrdiff_t>(0, i - kSpikeNeighbours);
         j <= std::min(count - 1, i + kSpikeNeighbours); ++j) {
      if (j == i) continue;
      around += values[j].value;
      ++neighbours;
      is_peak = is_peak && (std::abs(j - i) > 1 || values[j].value <= own.value);
    }
    spikes[i] = is_peak &&
                own.value - (own.value - own.low) * widening > kSpikeContrast * around / neighbours;
  }
  return spikes;
}

std::optional<Difficulty> difficulty_of(const Scenario& scenario, const Tally& tally,
                                        const Batch& batch) {
  if (!tally.obstacles || !scenario.obstacle_map || scenario.obstacle_map->stretch_ticks == 0)
    return std::nullopt;
  Difficulty difficulty{{replayed_curve("novice", kNoviceErrors, scenario, batch),
                         curve_of("average", scenario, tally),
                         replayed_curve("expert", kExpertErrors, scenario, batch)}};
  const std::vector<Difficulty::Stretch>& stretches =
      difficulty.curves[Difficulty::kAverage].stretches;
  std::vector<Estimate> risks;
  risks.reserve(stretches.size());
  for (const Difficulty::Stretch& stretch : stretches) risks.push_back(stretch.risk);
  const std::vector<bool> spikes = spikes_in(risks);
  for (std::size_t i = 0; i < spikes.size(); ++i) {
    if (spikes[i])
      difficulty.spikes.push_back({stretches[i], cell_of(stretches[i], scenario, tally.heat)});
  }
  return difficulty;
}

}  // namespace peril
