#include "analysis/change.h"

#include "core/assert.h"

namespace peril {
namespace {

// RunTotals holds one run's value of a metric.
struct RunTotals {
  RunTotals(const Formula& metric_formula, std::span<const Result> run)
      : formula(metric_formula), results(run) {
    for (const Result& result : results) {
      count += formula.count_in(result);
      per += formula.per_in(result);
      episodes += formula.per_in(result) > 0 ? 1 : 0;
    }
  }

  double value() const { return count / per; }
  // Returns what one episode contributes to the error of the value.
  double residual(std::size_t episode) const {
    if (episode >= results.size()) return 0;
    return (formula.count_in(results[episode]) - value() * formula.per_in(results[episode])) / per;
  }

  Formula formula;
  std::span<const Result> results;
  double count = 0;
  double per = 0;
  std::int64_t episodes = 0;  // Only episodes that add to `per` are counted.
};

}  // namespace

const MetricChange* change_named(const std::vector<MetricChange>& changes,
                                 std::string_view metric) {
  const auto found = std::ranges::find_if(
      changes, [&](const MetricChange& change) { return change.metric.name == metric; });
  return found == changes.end() ? nullptr : &*found;
}

std::vector<MetricChange> changes_of(const std::vector<Metric>& metrics,
                                     std::span<const Result> before, std::span<const Result> after,
                                     bool paired) {
  std::vector<MetricChange> changes;
  for (Metric metric : metrics) {
    const RunTotals from(metric.formula, before);
    const RunTotals to(metric.formula, after);
    const std::int64_t fewest = std::min(from.episodes, to.episodes);
    if (fewest == 0) continue;
    double squares = 0;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
      const double a = from.residual(i);
      const double b = to.residual(i);
      squares += paired ? (b - a) * (b - a) : a * a + b * b;
    }
    const double difference = to.value() - from.value();
    Estimate estimate{difference, difference, std::nullopt};
    if (fewest > 1) {
      const double margin = margin_of(squares, std::min(from.per, to.per), fewest);
      estimate = {difference, difference - margin, difference + margin};
      if (metric.is_share)
        estimate = {difference, std::max(-1.0, estimate.low), std::min(1.0, difference + margin)};
    }
    const double factor = metric.formula.factor;
    metric.estimate = estimate.times(factor);
    changes.push_back({metric, from.value() * factor, to.value() * factor});
  }
  return changes;
}

// The margin is computed for the ratio's logarithm. A Taylor series replaces exp(), whose last bits
// are not portable.
std::optional<Estimate> ratio_between(const Formula& formula, std::span<const Result> before,
                                      std::span<const Result> after) {
  PERIL_ASSERT(before.size() == after.size());
  const RunTotals from(formula, before);
  const RunTotals to(formula, after);
  if (from.count == 0 || to.count == 0 || before.size() < 2) return std::nullopt;
  double squares = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double residual = to.residual(i) / to.value() - from.residual(i) / from.value();
    squares += residual * residual;
  }
  const double margin = margin_of(squares, std::min(from.count, to.count), std::ssize(before));
  const double factor = 1 + margin * (1 + margin / 2 * (1 + margin / 3));
  const double ratio = to.value() / from.value();
  return Estimate{ratio, ratio / factor, ratio * factor};
}

}  // namespace peril
