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

}  // namespace peril
