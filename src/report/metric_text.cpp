#include "report/metric_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace peril {

namespace {

int decimals_for(const Metric& metric) {
  const Estimate estimate = metric.estimate.times(metric.is_share ? 100 : 1);
  const double width = estimate.high ? *estimate.high - estimate.low : 0.1;
  return static_cast<int>(
      std::clamp(1 - std::floor(std::log10(width)), 0.0, metric.is_share ? 2.0 : 4.0));
}

}  // namespace

ChangeText text_of(const MetricChange& change) {
  const Metric& metric = change.metric;
  const double factor = metric.is_share ? 100 : 1;
  const int decimals = decimals_for(metric);
  const auto plain = [&](double value) {
    return fmt::format("{:.{}f}{}", value * factor, decimals, metric.is_share ? "%" : "");
  };
  const auto with_sign = [&](double value) {
    return fmt::format("{:+.{}f}", value * factor, decimals);
  };
  const auto& [value, low, high] = metric.estimate;
  const char* way = value > 0 ? "higher" : "lower";
  return {plain(change.before), plain(change.after),
          with_sign(value) + (metric.is_share ? " points" : ""),
          high ? with_sign(low) + " to " + with_sign(*high) : "needs two episodes",
          change.is_clear() ? way : ""};
}

std::string change_table(const std::vector<MetricChange>& changes) {
  const auto row = [](std::string_view name, const ChangeText& text) {
    const std::string line = fmt::format("  {:<20}{:>10}{:>10}{:>16}   {:<22}{}", name, text.before,
                                         text.after, text.change, text.interval, text.way);
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  };
  std::string table = row("metric", {"before", "after", "change", "95% interval"});
  for (const MetricChange& change : changes) table += row(change.metric.name, text_of(change));
  return table;
}

MetricText text_of(const Metric& metric) {
  const Estimate estimate = metric.estimate.times(metric.is_share ? 100 : 1);
  const int decimals = decimals_for(metric);
  const auto text = [&](double value) {
    return fmt::format("{:.{}f}{}", value, decimals, metric.is_share ? "%" : "");
  };
  return {text(estimate.value), estimate.high ? text(estimate.low) + " to " + text(*estimate.high)
                                              : "needs two episodes"};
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
  if (index < 0) return "-";
  const auto [value, interval] = text_of(persona.metrics[index]);
  return fmt::format("{} ({})", value, interval);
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
