#include "report/metric_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace peril {
namespace {

int decimals_for(const Metric& metric) {
  const Estimate estimate = metric.estimate.times(display_factor(metric));
  const double width = estimate.high ? *estimate.high - estimate.low : 0.1;
  return static_cast<int>(
      std::clamp(1 - std::floor(std::log10(width)), 0.0, metric.is_share ? 2.0 : 4.0));
}

std::string value_text(double value, const Metric& metric) {
  return fmt::format("{:.{}f}{}", value * display_factor(metric), decimals_for(metric),
                     metric.is_share ? "%" : "");
}

}  // namespace

ChangeText text_of(const MetricChange& change) {
  const Metric& metric = change.metric;
  const auto with_sign = [&](double value) {
    return fmt::format("{:+.{}f}", value * display_factor(metric), decimals_for(metric));
  };
  const auto& [value, low, high] = metric.estimate;
  const char* direction = value > 0 ? "higher" : "lower";
  return {value_text(change.before, metric), value_text(change.after, metric),
          with_sign(value) + (metric.is_share ? " points" : ""),
          high ? with_sign(low) + " to " + with_sign(*high) : "needs two episodes",
          change.is_clear() ? direction : ""};
}

Value target_json(const MetricTarget& target, bool is_met) {
  return Value::object({{"metric", target.metric.name},
                        {"value", target.value},
                        {"tolerance", target.tolerance()},
                        {"met", is_met}});
}

std::string change_table(const std::vector<MetricChange>& changes) {
  const auto row = [](std::string_view name, const ChangeText& text) {
    const std::string line = fmt::format("  {:<20}{:>10}{:>10}{:>16}   {:<22}{}", name, text.before,
                                         text.after, text.change, text.interval, text.direction);
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  };
  std::string table = row("metric", {"before", "after", "change", "95% interval"});
  for (const MetricChange& change : changes) table += row(change.metric.name, text_of(change));
  return table;
}

MetricText text_of(const Metric& metric) {
  const auto& [value, low, high] = metric.estimate;
  return {
      value_text(value, metric),
      high ? value_text(low, metric) + " to " + value_text(*high, metric) : "needs two episodes"};
}

std::string metric_table(const std::vector<Metric>& metrics) {
  const auto row = [](std::string_view name, const MetricText& text) {
    return fmt::format("  {:<22}{:>10}   {}\n", name, text.value, text.interval);
  };
  std::string table = row("metric", {"value", "95% interval"});
  for (const Metric& metric : metrics) table += row(metric.name, text_of(metric));
  return table;
}

std::string text_of(const PersonaMetrics& persona, std::string_view metric) {
  const int index = index_named(persona.metrics, metric);
  return index < 0 ? "-" : text_of(persona.metrics[index]).with_interval();
}

std::string persona_table(const std::vector<PersonaMetrics>& personas) {
  const auto row = [](std::string_view name, std::string_view episodes, auto cell) {
    return fmt::format("  {:<12}{:>9}   {:<26} {:<24} {}\n", name, episodes, cell("win_rate"),
                       cell("deaths_per_episode"), cell("time_to_win"));
  };
  std::string table = row("persona", "episodes", [](std::string_view name) { return name; });
  for (const PersonaMetrics& persona : personas)
    table += row(persona.name, grouped(persona.episodes),
                 [&](std::string_view name) { return text_of(persona, name); });
  return table;
}

}  // namespace peril
