#include "analysis/metric_target.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/gate/tolerance.h"
#include "analysis/phrase.h"
#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr double kTargetPoints = 0.05;
constexpr double kTargetShareOfValue = 0.1;
// A share such as 0.65 is not exact in binary, and must still be within 5 points of 0.7.
constexpr double kRoundingSlack = 1e-9;

}  // namespace

MetricTarget MetricTarget::in(std::string_view text, const Scenario& scenario) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("--target {}: {}", text, cause));
  };
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos) throw refuse("expected METRIC=VALUE, such as win_rate=0.6");
  const std::vector<Metric> metrics = metrics_for(scenario);
  const std::string_view name = trimmed(text.substr(0, sign));
  const int index = index_named(metrics, name);
  if (index < 0) throw refuse(unknown("metric", name, names_of(metrics)));
  const Metric& metric = metrics[index];
  const std::optional<Amount> amount = Amount::in(text.substr(sign + 1), metric);
  if (!amount || amount->is_relative || amount->size < 0)
    throw refuse("expected a number of 0 or more");
  if (metric.is_share && amount->size > 1)
    throw refuse("it lies between 0 and 1; for 60%, write 0.6 or 60%");
  const bool needs_wins =
      metric.formula.count == Measure::won || metric.formula.per == Measure::won;
  if (needs_wins && scenario.goal.empty())
    throw refuse(R"(the scenario has no "goal", so nobody wins; try deaths_per_episode)");
  return {metric, amount->size};
}

double MetricTarget::tolerance() const {
  return metric.is_share ? kTargetPoints : std::max(kTargetPoints, kTargetShareOfValue * value);
}

double MetricTarget::miss(double measured) const {
  return std::isnan(measured) ? HUGE_VAL : std::abs(measured - value) / tolerance();
}

bool MetricTarget::is_met_by(double measured) const { return miss(measured) <= 1 + kRoundingSlack; }

bool MetricTarget::is_easier_than(double measured) const {
  if (std::isnan(measured)) return true;
  return metric.formula.count == Measure::won ? value > measured : value < measured;
}

std::string MetricTarget::text_of(double measured) const {
  if (std::isnan(measured)) return "none";
  return metric.is_share ? phrase::percent(measured) : significant(measured, 3);
}

std::string MetricTarget::words() const {
  std::string text = metric.name;
  std::ranges::replace(text, '_', ' ');
  return text;
}

double value_of(const Formula& formula, std::span<const Result> results) {
  double count = 0;
  double per = 0;
  for (const Result& result : results) {
    count += formula.count_in(result);
    per += formula.per_in(result);
  }
  return per > 0 ? formula.factor * count / per : std::nan("");
}

}  // namespace peril
