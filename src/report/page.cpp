#include "report/page.h"

#include <fmt/core.h>

#include "core/text.h"
#include "io/base64.h"
#include "io/run/summary.h"
#include "report/assets.h"
#include "report/html.h"
#include "report/metric_text.h"

namespace peril {
namespace {

using html::escaped;

std::string header(const Scenario& scenario, const Tally& tally, const RunFacts& facts) {
  const Measures& sums = tally.moments.sums;
  std::string text = fmt::format("<header>\n<p class=\"eyebrow\">peril report</p>\n<h1>{}</h1>\n",
                                 escaped(scenario.name));
  if (!scenario.about.empty()) text += fmt::format("<p>{}</p>\n", escaped(scenario.about));
  text += fmt::format(
      "<p class=\"lead\">The {} bot played {} against {}{}, and died {}. It won {}, lost {} and "
      "ran out of time in {}.</p>\n",
      escaped(scenario.text(scenario.player.build.brain)),
      counted(tally.moments.episodes, "episode"),
      counted(std::ssize(scenario.enemies), "enemy", "enemies"),
      facts.used_heat ? " with a heat file" : "", counted(sums[Measure::deaths], "time"),
      grouped(sums[Measure::won]), grouped(sums[Measure::lost]), grouped(sums[Measure::timed_out]));
  for (const std::string& warning : facts.warnings)
    text += fmt::format("<p class=\"warning\">{}</p>\n", escaped(warning));
  for (const TroubleCount& count : troubles_of(tally.census)) {
    const auto [sentence, command] = text_of(count, scenario, facts, "");
    text += fmt::format("<p class=\"warning\">{}. In the run's folder:<br><code>{}</code></p>\n",
                        escaped(sentence), escaped(command));
  }
  return text + "</header>\n";
}

std::string metrics_section(const Scenario& scenario, const Tally& tally) {
  std::vector<std::vector<std::string>> rows;
  for (const Metric& metric : metrics_of(scenario, tally.moments)) {
    const MetricText text = text_of(metric);
    rows.push_back({metric.help, text.value, text.interval, metric.name});
  }
  return "<h2>Metrics</h2>\n" +
         html::table({{"Metric"}, {"Value", true}, {"95% interval", true}, {"Key"}}, rows);
}

std::string personas_section(const Scenario& scenario, const Tally& tally) {
  const std::vector<PersonaMetrics> personas = metrics_by_persona(scenario, tally);
  if (personas.size() < 2) return {};
  std::vector<html::Column> columns{{"Key"}};
  std::vector<std::vector<std::string>> rows{{"episodes"}};
  for (const PersonaMetrics& persona : personas) {
    columns.push_back({persona.name, true});
    rows.back().push_back(grouped(persona.episodes));
  }
  for (const Metric& metric : metrics_of(scenario, tally.moments)) {
    rows.push_back({metric.name});
    for (const PersonaMetrics& persona : personas)
      rows.back().push_back(text_of(persona, metric.name));
  }
  return "<h2>By persona</h2>\n" + html::table(columns, rows);
}

std::string maps_section(const std::vector<Heatmap>& maps) {
  std::string text = "<h2>Maps</h2>\n<div class=\"maps\">\n";
  for (const Heatmap& map : maps) {
    text += fmt::format(
        "<figure><img alt=\"{}\" "
        "src=\"data:image/png;base64,{}\">\n<figcaption>{}</figcaption></figure>\n",
        escaped(map.title + ". " + map.unit + ", for each cell of the level."), to_base64(map.png),
        escaped(map.advice));
  }
  return text + "</div>\n";
}

std::string percent_of(std::int64_t part, std::int64_t whole) {
  return fmt::format("{:.1f}%", 100.0 * static_cast<double>(part) /
                                    static_cast<double>(std::max<std::int64_t>(1, whole)));
}

std::string kills_section(const Scenario& scenario, const Tally& tally) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [of_player, kind, state, cause, count] : kill_counts(scenario, tally)) {
    rows.push_back({of_player ? "the player" : "an enemy", kind, state, cause, grouped(count),
                    of_player ? percent_of(count, tally.moments.sums[Measure::deaths]) : ""});
  }
  if (rows.empty()) return {};
  return "<h2>Kills</h2>\n" + html::table({{"Victim"},
                                           {"Killer"},
                                           {"Its state"},
                                           {"Cause"},
                                           {"Deaths", true},
                                           {"Of the player's", true}},
                                          rows);
}

std::string states_section(const Scenario& scenario, const Tally& tally) {
  const std::vector<StateCount> counts = state_counts(scenario, tally.census);
  std::map<std::string, std::int64_t> ticks_by_kind;
  for (const StateCount& count : counts) ticks_by_kind[count.kind] += count.ticks;
  std::vector<std::vector<std::string>> rows;
  rows.reserve(counts.size());
  for (const auto& [kind, brain, state, entries, ticks] : counts) {
    rows.push_back({kind == brain ? kind : fmt::format("{} ({})", kind, brain), state,
                    entries == 0 ? "never entered" : grouped(entries), grouped(ticks),
                    percent_of(ticks, ticks_by_kind[kind])});
  }
  if (rows.empty()) return {};
  return "<h2>States</h2>\n" +
         html::table(
             {{"Kind"}, {"State"}, {"Entries", true}, {"Ticks", true}, {"Of its time", true}},
             rows);
}

std::string footer(const Tally& tally, const RunFacts& facts) {
  return fmt::format(
      "<h2>Repeat this run</h2>\n<p>In the run's folder, this gives the digest <code>{}</code> "
      "again, with engine {}:</p>\n"
      "<pre>peril run {} --episodes {} --out ../repeat</pre>\n",
      digest_text(tally.digest), kEngine, facts.replay_arguments(""), tally.moments.episodes);
}

}  // namespace

std::string report_page(const Scenario& scenario, const Tally& tally, const RunFacts& facts,
                        const std::vector<Heatmap>& maps) {
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{} - peril report</title>
<style>
{}</style>
</head>
<body>
{}<main>
{}{}{}</main>
</body>
</html>
)",
      escaped(scenario.name), bytes_of(report_assets(), "report.css"),
      header(scenario, tally, facts),
      metrics_section(scenario, tally) + personas_section(scenario, tally),
      maps_section(maps) + kills_section(scenario, tally) + states_section(scenario, tally),
      footer(tally, facts));
}

}  // namespace peril
