#include "learn/race.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/metric_target.h"
#include "core/assert.h"
#include "core/portable_math.h"

namespace peril {
namespace {

constexpr std::size_t kFieldDivisor = 3;
constexpr std::int64_t kFewestEpisodesInAStage = 4;

template <class ValueAt>
Mean mean_over(std::size_t count, const ValueAt& value_at) {
  PERIL_ASSERT(count > 0);
  const auto episodes = static_cast<double>(count);
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += value_at(i);
  double squares = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double residual = value_at(i) - sum / episodes;
    squares += residual * residual;
  }
  return {sum / episodes, std::sqrt(squares / episodes / std::max(1.0, episodes - 1))};
}

}  // namespace

void Entrant::extend_to(std::int64_t episodes) {
  const std::int64_t played = std::ssize(results_);
  if (played < episodes)
    std::ranges::copy(play_(played, episodes - played), std::back_inserter(results_));
}

std::vector<std::size_t> race(std::span<Entrant* const> entrants, std::int64_t episodes,
                              std::size_t survivors,
                              const std::function<double(std::size_t index)>& loss_of,
                              const std::function<bool(std::size_t index)>& is_known) {
  PERIL_ASSERT(survivors > 0);
  std::vector<std::size_t> order(entrants.size());
  std::iota(order.begin(), order.end(), 0);
  if (entrants.empty()) return order;
  std::vector<std::size_t> fields{entrants.size()};
  while (fields.back() > survivors)
    fields.push_back(std::max(survivors, fields.back() / kFieldDivisor));
  std::vector<double> losses(entrants.size());
  std::int64_t each = 0;
  for (const std::size_t field : fields) {
    // A small field still gets only its share, or one lone candidate would spend all the episodes.
    const auto shares = static_cast<std::int64_t>(std::max(field, survivors) * fields.size());
    each += std::max(kFewestEpisodesInAStage, episodes / shares);
    const std::span running = std::span(order).first(field);
    for (const std::size_t index : running) {
      if (is_known && field != fields.front() && is_known(index)) continue;
      entrants[index]->extend_to(each);
      losses[index] = loss_of(index);
    }
    std::ranges::sort(running, {}, [&](std::size_t i) { return std::pair{losses[i], i}; });
  }
  return order;
}

Mean mean_score(std::span<const Result> results, const Score& score) {
  return mean_over(results.size(), [&](std::size_t i) { return score(results[i]); });
}

Mean paired_rise(std::span<const Result> before, std::span<const Result> after,
                 const Score& score) {
  return mean_over(std::min(before.size(), after.size()),
                   [&](std::size_t i) { return score(after[i]) - score(before[i]); });
}

double chance_above_zero(double mean, double deviation) {
  const double tail = deviation > 0 ? portable::normal_tail(std::abs(mean) / deviation) : 0;
  return mean > 0 ? 1 - tail : tail;
}

Mean estimate_beside(const Formula& formula, std::span<const Result> results,
                     std::span<const Result> baseline) {
  const double value = value_of(formula, results);
  if (std::isnan(value)) return {value, 0};
  // A metric is a ratio of totals, to whose error each episode adds its residual.
  const auto residuals_of = [&](std::span<const Result> run) -> Score {
    const double per =
        mean_score(run, [&](const Result& one) { return formula.per_in(one); }).value;
    return [&formula, per, mean = value_of(formula, run)](const Result& one) {
      return per == 0 ? 0
                      : (formula.factor * formula.count_in(one) - mean * formula.per_in(one)) / per;
    };
  };
  const Score own = residuals_of(results);
  const Score luck = residuals_of(baseline);
  const std::size_t shared = std::min(results.size(), baseline.size());
  double products = 0;
  double squares = 0;
  for (std::size_t i = 0; i < shared; ++i) {
    products += own(results[i]) * luck(baseline[i]);
    squares += luck(baseline[i]) * luck(baseline[i]);
  }
  const double slope = squares > 0 ? std::clamp(products / squares, 0.0, 1.0) : 0;
  return {value - slope * mean_score(baseline.first(shared), luck).value,
          mean_score(results, own).error};
}

}  // namespace peril
