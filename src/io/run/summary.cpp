#include "io/run/summary.h"

#include <fmt/core.h>

#include "analysis/metrics.h"
#include "core/text.h"
#include "io/json/settings.h"

namespace peril {
namespace {

constexpr int kDigitsKept = 8;

Value shortened(double value) { return number_in(significant(value, kDigitsKept)).value_or(value); }

Value by_measure(const Measures& measures) {
  Value object = Value::object();
  for (std::size_t i = 0; i < kMeasures; ++i) object.set(kMeasureNames[i], measures.values[i]);
  return object;
}

}  // namespace

std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

Value summary_of(const Tally& tally, std::uint64_t seed) {
  const Measures& sums = tally.moments.sums;
  Value metrics = Value::object();
  for (const Metric& metric : metrics_of(tally.moments, tally.heat.tick_rate)) {
    const auto& [value, low, high] = metric.estimate;
    metrics.set(metric.name, Value::object({{"value", shortened(value)},
                                            {"low", shortened(low)},
                                            {"high", high ? shortened(*high) : Value()}}));
  }
  return Value::object({
      {"format", kFormat},
      {"engine", kEngine},
      {"seed", seed},
      {"episodes", tally.moments.episodes},
      {"ticks", sums[Measure::ticks]},
      {"digest", digest_text(tally.digest)},
      {"outcomes", Value::object({{"win", sums[Measure::won]},
                                  {"loss", sums[Measure::lost]},
                                  {"timeout", sums[Measure::timed_out]}})},
      {"metrics", metrics},
  });
}

Value tallies_of(const Tally& tally) {
  Value products = Value::object();
  for (std::size_t i = 0; i < kMeasures; ++i)
    products.set(kMeasureNames[i], by_measure(tally.moments.products[i]));
  return Value::object({
      {"format", kFormat},
      {"episodes", tally.moments.episodes},
      {"sums", by_measure(tally.moments.sums)},
      {"products", products},
  });
}

}  // namespace peril
