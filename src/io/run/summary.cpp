#include "io/run/summary.h"

#include <fmt/core.h>

#include "analysis/behaviour.h"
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

Value states_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [kind, brain, state, entries, ticks] : state_counts(scenario, tally.census)) {
    list.items().push_back(Value::object({{"kind", kind},
                                          {"brain", brain},
                                          {"state", state},
                                          {"entries", entries},
                                          {"ticks", ticks}}));
  }
  return list;
}

Value kills_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [of_player, kind, state, cause, count] : kill_counts(scenario, tally)) {
    list.items().push_back(Value::object({{"victim", of_player ? "player" : "enemy"},
                                          {"killer_kind", kind},
                                          {"killer_state", state},
                                          {"cause", cause},
                                          {"count", count}}));
  }
  return list;
}

Value faults_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [fault, trouble] : troubles_of(tally.census)) {
    list.items().push_back(Value::object({{"fault", kFaultNames[static_cast<std::size_t>(fault)]},
                                          {"episodes", trouble.episodes},
                                          {"actor", scenario.text(trouble.actor)},
                                          {"episode", trouble.episode},
                                          {"tick", trouble.tick},
                                          {"state", scenario.text(trouble.state)},
                                          {"x", to_pixels(trouble.position.x)},
                                          {"y", to_pixels(trouble.position.y)}}));
  }
  return list;
}

}  // namespace

std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

Value summary_of(const Scenario& scenario, const Tally& tally, std::uint64_t seed) {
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
      {"kills", kills_of(scenario, tally)},
      {"states", states_of(scenario, tally)},
      {"faults", faults_of(scenario, tally)},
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
