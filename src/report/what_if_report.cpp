#include <fmt/core.h>

#include <cctype>

#include "core/assert.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/metric_text.h"
#include "report/reports.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::size_t kMaxListed = 40;

std::string sentence_for(const AblationResult& result, const std::string& metric) {
  std::vector<std::string> names{metric};
  if (metric != "deaths_per_episode") names.emplace_back("deaths_per_episode");
  const MetricChange* deaths = change_named(result.changes, "deaths_per_episode");
  for (const char* name : {"damage_taken", "times_spotted"}) {
    const MetricChange* change = change_named(result.changes, name);
    if (name != metric && change && change->is_clear() &&
        (!deaths || change->after != deaths->after))
      names.emplace_back(name);
  }
  std::vector<std::string> sentences;
  for (const std::string& name : names) {
    const MetricChange* change = change_named(result.changes, name);
    if (!change) continue;
    const ChangeText text = text_of(*change);
    std::string words = name;
    std::ranges::replace(words, '_', ' ');
    words.front() = static_cast<char>(std::toupper(words.front()));
    sentences.push_back(fmt::format("{}: {} with it and {} without, which is {} ({}){}.", words,
                                    text.after, text.before, text.change, text.interval,
                                    change->is_clear() ? "" : ", which may be luck"));
  }
  if (result.changes_goal) sentences.emplace_back("Without it, the goal asks for less too.");
  return joined(sentences, " ");
}

std::string verdict_for(const WhatIf& what_if) {
  PERIL_ASSERT(!what_if.results.empty());
  const AblationResult& first = what_if.results.front();
  const MetricChange* change = change_named(first.changes, what_if.metric);
  const bool is_harder =
      change && (change->after > change->before) != (change->metric.formula.count == Measure::won);
  if (!is_harder || !change->is_clear())
    return fmt::format("By {}, no one enemy or hazard clearly adds to the difficulty in {}.",
                       what_if.metric, counted(what_if.episodes, "episode"));
  return fmt::format("{} adds the most to the difficulty. {}", in_quotes(first.ablation.name),
                     sentence_for(first, what_if.metric));
}

}  // namespace

Report what_if_report(const LoadedScenario& loaded, const WhatIf& what_if) {
  const LevelInfo level_info = level_info_of(loaded.scenario, loaded.objects);
  const std::vector<Mark> marks = marks_of(loaded.scenario);
  Report report{verdict_for(what_if)};
  Value parts = Value::list();
  Bars bars;
  const auto row = [](std::string_view name, const ChangeText& text) {
    return fmt::format("  {:<24}{:>10}{:>10}{:>16}   {}{}\n", name, text.before, text.after,
                       text.change, text.interval, text.direction);
  };
  report.table = row(what_if.metric, {"without", "with", "it adds", "95% interval"});
  std::string axis;
  for (const AblationResult& result : what_if.results) {
    const std::string& name = result.ablation.name;
    Value metrics = Value::object();
    for (const MetricChange& change : result.changes)
      metrics.set(change.metric.name, Value::object({{"with", json_of(change.after)},
                                                     {"without", json_of(change.before)},
                                                     {"adds", json_of(change.metric.estimate)}}));
    parts.items().push_back(Value::object(
        {{"name", name}, {"changes_goal", result.changes_goal}, {"metrics", metrics}}));
    const MetricChange* change = change_named(result.changes, what_if.metric);
    ChangeText text = change ? text_of(*change) : ChangeText{"-", "-", "-"};
    text.direction = result.changes_goal ? "   (without it, the goal asks for less)" : "";
    report.table += row(name, text);
    if (report.findings.size() == kMaxListed) continue;
    report.findings.push_back({name, sentence_for(result, what_if.metric)});
    for (const Vec place : result.ablation.places)
      report.findings.back().cells.push_back(level_info.layout().nearest_index(place));
    if (!change) continue;
    // Flip the sign of wins, so that a longer bar always means a harder game.
    const bool is_good = change->metric.formula.count == Measure::won;
    axis = fmt::format("{}{} that it {}", change->metric.is_share ? "Points of " : "",
                       what_if.metric, is_good ? "takes away" : "adds");
    bars.emplace_back(
        name, change->metric.estimate.times(display_factor(change->metric) * (is_good ? -1 : 1)));
  }
  report.json = Value::object({{"format", kFormat},
                               {"verdict", report.verdict},
                               {"metric", what_if.metric},
                               {"episodes", what_if.episodes},
                               {"parts", parts}});

  Page page{"what-if", loaded.scenario.name};
  page.set_header(fmt::format("The same {}, without each enemy or hazard in turn. "
                              "What the parts add need not sum to the whole.",
                              counted(what_if.episodes, "episode")),
                  report.verdict, loaded.warnings);
  page.data.set("map", map_data(loaded, {level_info, marks, {}, report.findings}));
  page.body = html::section("What each adds", page.add_bars(bars, axis));
  page.add_map_and_list("Ranking", list_markup(report.findings, ""));
  report.files = {{kReportFile, page.html()}};
  return report;
}

}  // namespace peril
