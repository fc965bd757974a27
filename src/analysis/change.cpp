#include "analysis/change.h"

#include <cmath>

namespace peril {
namespace {

// One run's value of a metric, and what each episode adds to its error.
class Side {
 public:
  Side(const Formula& formula, std::span<const Result> results)
      : formula_(&formula), results_(results) {
    for (const Result& result : results) {
      count_ += formula.count_in(result);
      per_ += formula.per_in(result);
      counted_ += formula.per_in(result) > 0 ? 1 : 0;
    }
  }

  std::int64_t counted() const { return counted_; }
  double count() const { return count_; }
  double per() const { return per_; }
  double value() const { return count_ / per_; }

  double pull(std::size_t episode) const {
    if (episode >= results_.size()) return 0;
    const Result& result = results_[episode];
    return (formula_->count_in(result) - value() * formula_->per_in(result)) / per_;
  }

 private:
  const Formula* formula_;
  std::span<const Result> results_;
  double count_ = 0;
  double per_ = 0;
  std::int64_t counted_ = 0;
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
    const Side from(metric.formula, before);
    const Side to(metric.formula, after);
    const std::int64_t fewest = std::min(from.counted(), to.counted());
    if (fewest == 0) continue;
    double spread = 0;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
      const double a = from.pull(i);
      const double b = to.pull(i);
      spread += paired ? (b - a) * (b - a) : a * a + b * b;
    }
    const double difference = to.value() - from.value();
    Estimate estimate{difference, difference, std::nullopt};
    if (fewest > 1) {
      const double margin = margin_of(spread, std::min(from.per(), to.per()), fewest);
      estimate = {difference, difference - margin, difference + margin};
    }
    const double factor = metric.formula.factor;
    metric.estimate = estimate.times(factor);
    changes.push_back({metric, from.value() * factor, to.value() * factor});
  }
  return changes;
}

// The margin is that of the ratio's logarithm. Its series stands for exp(), which is not portable.
std::optional<Estimate> ratio_between(const Formula& formula, std::span<const Result> before,
                                      std::span<const Result> after) {
  const Side from(formula, before);
  const Side to(formula, after);
  if (from.count() == 0 || to.count() == 0 || before.size() < 2) return std::nullopt;
  double spread = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double pull = to.pull(i) / to.value() - from.pull(i) / from.value();
    spread += pull * pull;
  }
  const double margin = margin_of(spread, std::min(from.count(), to.count()), std::ssize(before));
  const double factor = 1 + margin * (1 + margin / 2 * (1 + margin / 3));
  const double ratio = to.value() / from.value();
  return Estimate{ratio, ratio / factor, ratio * factor};
}

}  // namespace peril
