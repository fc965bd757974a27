#include "analysis/gate/baseline.h"

#include "core/hash.h"

namespace peril {
namespace {

// Below this win rate, the time to win rests on too few episodes to be gated.
constexpr double kMinWinRate = 0.05;

Baseline::DeathRates death_rates_by(const Evidence& evidence, StringId DeathGroup::* field) {
  std::map<std::string, std::int64_t> deaths;
  for (const auto& [group, count] : evidence.death_counts) {
    if (group.*field == kNoString) continue;
    const std::string& name = evidence.scenario->text(group.*field);
    deaths[field == &DeathGroup::killer ? entry_of(name) : name] += count;
  }
  Baseline::DeathRates rates;
  for (const auto& [name, count] : deaths)
    rates[name] = static_cast<double>(count) / static_cast<double>(evidence.episodes);
  return rates;
}

Baseline::DeathRates largest_of(Baseline::DeathRates rates) {
  while (rates.size() > Baseline::kMaxNamed)
    rates.erase(std::ranges::min_element(rates, {}, &Baseline::DeathRates::value_type::second));
  return rates;
}

// Hashes a zone's boxes, so that a redrawn zone differs from the old one of the same name.
std::uint32_t shape_hash(const Zone& zone, Vec origin = {}) {
  std::uint64_t sum = 0;
  for (const Box& box : zone.boxes) {
    const Vec low = box.low - origin;
    const Vec high = box.high - origin;
    sum += hash_combine(0, low.x, low.y, high.x, high.y);
  }
  return static_cast<std::uint32_t>(sum);
}

}  // namespace

Blocks blocks_over(const Baseline& baseline, const Scenario& scenario) {
  const Blocks now = Blocks::over(scenario.world_def.grid.layout());
  Blocks blocks = baseline.blocks;
  if (!baseline.start) return blocks;
  const Vec moved = scenario.player.starts.front() - *baseline.start;
  const Vec growth = now.extent - blocks.extent;
  // A start that moved in a way that the new size cannot explain was moved by the designer.
  const auto explained = [](Fixed step, Fixed most) {
    return step >= std::min(most, 0) && step <= std::max(most, 0) ? step : 0;
  };
  blocks.origin = blocks.origin + Vec{explained(moved.x, growth.x), explained(moved.y, growth.y)};
  return blocks;
}

bool has_zone(const Baseline& baseline, const Zone& zone, const Blocks& blocks_now) {
  const auto shape = baseline.zone_shapes.find(zone.name);
  return !zone.name.empty() && shape != baseline.zone_shapes.end() &&
         (shape->second == shape_hash(zone) ||
          shape->second == shape_hash(zone, blocks_now.origin - baseline.blocks.origin));
}

Baseline::DeathRates killers_in(const Evidence& evidence) {
  return death_rates_by(evidence, &DeathGroup::killer);
}

Baseline::DeathRates causes_in(const Evidence& evidence) {
  return death_rates_by(evidence, &DeathGroup::cause);
}

Baseline baseline_of(const Evidence& evidence, std::uint64_t seed, std::string level) {
  const Scenario& scenario = *evidence.scenario;
  Baseline baseline{std::move(level), kEngine, seed, evidence.episodes,
                    scenario.world_def.tick_rate};
  for (std::size_t i = 0; i < evidence.metrics.size(); ++i) {
    const Sums& sums = evidence.metric_sums[i];
    if (sums.per >= kMinWinRate * static_cast<double>(evidence.episodes))
      baseline.metrics[evidence.metrics[i].name] =
          sums.measurement(evidence.metrics[i].formula.factor);
  }
  const double factor = evidence.metrics[evidence.main_metric].formula.factor;
  for (std::size_t i = 0; i < evidence.persona_sums.size(); ++i) {
    const Sums& sums = evidence.persona_sums[i];
    if (evidence.persona_sums.size() > 1 && sums.per > 0)
      baseline.personas[scenario.player.personas()[i].name] = sums.measurement(factor);
  }
  std::size_t place = evidence.windows.size();
  for (const Zone& zone : scenario.world_def.zones) {
    const Sums& sums = evidence.place_sums[place++];
    if (zone.name.empty()) continue;
    baseline.zones[zone.name] = sums.padded_to(evidence.episodes).measurement();
    baseline.zone_shapes[zone.name] = shape_hash(zone);
  }
  baseline.killers = largest_of(killers_in(evidence));
  baseline.causes = largest_of(causes_in(evidence));
  baseline.blocks = evidence.blocks;
  baseline.block_deaths = evidence.block_deaths;
  baseline.groups = evidence.groups;
  baseline.digests = evidence.digests;
  baseline.start = scenario.player.starts.front();
  return baseline;
}

}  // namespace peril
