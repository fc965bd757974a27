#include "analysis/gate/ranges.h"

namespace peril {
namespace {

// The value may yet drift toward the bound, so the episodes named leave this much room.
constexpr double kRoomToTell = 1.5;
// With no win or no death in this many, a metric that needs one is judged as having none.
constexpr std::int64_t kEpisodesToFindNone = 500;
// So that a sum of decimals counts as on its bound.
constexpr double kRounding = 1e-9;

Sums sums_of(const Trouble& trouble, std::int64_t episodes) {
  const auto count = static_cast<double>(trouble.episodes);
  const Sums::Extreme example{count > 0 ? 1.0 : 0.0, trouble.episode};
  return Sums{count, count, count, count, count, example, example}.among(episodes);
}

// A bound that no value could break is none.
std::pair<double, double> bounds_of(const Expectation& expected) {
  const double min = expected.min.value_or(0);
  const double max = expected.max.value_or(HUGE_VAL);
  return {min > 0 ? min : -HUGE_VAL, expected.metric.is_share && max >= 1 ? HUGE_VAL : max};
}

Ruling judge(const Expectation& expected, const Sums& sums, std::int64_t episodes,
             const Caution& caution) {
  Ruling ruling{Ruling::Subject::expectation, 0, Verdict::unsure, {expected.metric}};
  ruling.has_value = sums.per > 0;
  if (!ruling.has_value) {
    // Where nobody dies, nobody causes too many of the deaths.
    const bool holds =
        expected.metric.formula.per == Measure::deaths && expected.min.value_or(0) == 0;
    if (caution.is_last_look && episodes >= kEpisodesToFindNone)
      ruling.verdict = holds ? Verdict::passed : Verdict::failed;
    ruling.episodes_needed = kEpisodesToFindNone;
    return ruling;
  }
  const double factor = expected.metric.formula.factor;
  const auto [value, error] = sums.figure(factor);
  const Noise noise{error, sums.event(factor)};
  const double shown = noise.margin(kZ);
  ruling.change.after = value;
  ruling.change.metric.estimate = {
      value, std::max(0.0, value - shown),
      std::min(expected.metric.is_share ? 1 : HUGE_VAL, value + shown)};

  const auto [min, max] = bounds_of(expected);
  ruling.is_high = max - value < value - min;
  ruling.example = (ruling.is_high ? sums.highest : sums.lowest).episode;
  const double room = std::min(max - value, value - min) + kRounding * value;
  // One episode is enough to break "never" or "always".
  const bool is_absolute = ruling.is_high ? max == 0 : expected.metric.is_share && min == 1;
  const double z_to_fail = caution.z_to_fail();
  if (room < (is_absolute ? 0 : -noise.margin(z_to_fail))) {
    ruling.verdict = Verdict::failed;
  } else if (room >= noise.margin(caution.z_to_pass()) ||
             (caution.is_last_look && room >= 0 && error == 0 && room <= 2 * kRounding * value)) {
    // No sample proves that a value sits on its bound. It passes if every episode did.
    ruling.verdict = Verdict::passed;
  } else {
    ruling.episodes_needed = episodes_for(episodes, [&](double wanted) {
      const double share = static_cast<double>(episodes) / wanted;
      const Noise then{noise.error * std::sqrt(share), noise.event * share};
      return kRoomToTell * then.margin(room < 0 ? z_to_fail : kZ) <= std::abs(room);
    });
  }
  return ruling;
}

}  // namespace

Trouble worst_trouble(const Evidence& evidence, const Expectation& expected, Fault fault) {
  Trouble worst;
  for (std::size_t slot = 1; slot < evidence.census.troubles.size(); ++slot) {
    const Trouble& trouble = evidence.census.troubles[slot][static_cast<std::size_t>(fault)];
    if (trouble.episodes > worst.episodes &&
        expected.means(evidence.scenario->enemies[slot - 1].name))
      worst = trouble;
  }
  return worst;
}

std::vector<Ruling> judge_ranges(const Evidence& evidence, const Caution& caution) {
  std::vector<Ruling> rulings;
  for (int index = 0; index < std::ssize(evidence.expectations); ++index) {
    const Expectation& expected = evidence.expectations[index];
    Sums sums = evidence.of_expectations[index];
    Caution own = caution;
    if (expected.fault) {
      sums = sums_of(worst_trouble(evidence, expected, *expected.fault), evidence.episodes);
      // The worst of many is the likeliest to be unlucky.
      own.false_alarms /= static_cast<double>(evidence.scenario->enemies.size() + 1);
    }
    rulings.emplace_back(judge(expected, sums, evidence.episodes, own)).index = index;
  }
  return rulings;
}

}  // namespace peril
