#include "report/run_sections.h"

#include <fmt/core.h>

#include <set>

#include "analysis/behaviour.h"
#include "analysis/phrase.h"
#include "core/text.h"
#include "report/flowchart.h"
#include "report/html.h"
#include "report/metric_text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxBrains = 12;
// A larger flowchart could not be read, nor laid out in good time.
constexpr std::size_t kMaxNodes = 150;
constexpr std::size_t kMaxEdges = 400;
constexpr std::size_t kLongestLabel = 200;  // bytes
constexpr std::size_t kMaxStepsCharted = 30;

std::string title_of(const std::string& kind, const std::string& brain) {
  return kind == brain ? kind : fmt::format("{} ({})", kind, brain);
}

std::string percent_of(std::int64_t part, std::int64_t whole) {
  return phrase::percent(static_cast<double>(part) /
                         static_cast<double>(std::max<std::int64_t>(1, whole)));
}

Value brain_data(const Archetype& archetype, const Flowchart& graph, const Scenario& scenario,
                 const Tally& tally, const std::vector<StateCount>& counts) {
  const std::string& kind = scenario.text(archetype.def.kind);
  const std::string& brain = scenario.text(archetype.def.brain);
  std::map<std::string, StateCount> states;
  double ticks = 0;
  for (const StateCount& count : counts) {
    if (count.kind != kind || count.brain != brain) continue;
    states[count.state] = count;
    ticks += static_cast<double>(count.ticks);
  }
  std::map<std::string, std::int64_t> kills;
  for (const auto& [key, count] : tally.kills) {
    if (key.killer_kind == archetype.def.kind) kills[scenario.text(key.killer_state)] += count;
  }
  Value nodes = Value::list();
  for (const Flowchart::Node& node : graph.nodes) {
    const std::string& name = node.lines.front();
    nodes.items().push_back(
        Value::object({{"name", name},
                       {"isState", node.shape != Flowchart::Shape::marker},
                       {"entries", states[name].entries},
                       {"time", static_cast<double>(states[name].ticks) / std::max(1.0, ticks)},
                       {"kills", node.shape == Flowchart::Shape::marker ? 0 : kills[name]}}));
  }
  Value edges = Value::list();
  for (const auto& [from, to, label, is_dashed] : graph.edges)
    edges.items().push_back(Value::object({{"from", from},
                                           {"to", to},
                                           {"label", label.substr(0, kLongestLabel)},
                                           {"isDashed", is_dashed}}));
  return Value::object({{"title", title_of(kind, brain)}, {"nodes", nodes}, {"edges", edges}});
}

std::string metrics_table(const Scenario& scenario, const Tally& tally) {
  html::Rows rows;
  for (const Metric& metric : metrics_of(scenario, tally.moments)) {
    const MetricText text = text_of(metric);
    rows.push_back({metric.help, text.value, text.interval, metric.name});
  }
  return html::table({{"Metric"}, {"Value", true}, {"95% interval", true}, {"Key"}}, rows);
}

std::string personas_table(const Scenario& scenario, const Tally& tally) {
  const std::vector<PersonaMetrics> personas = metrics_by_persona(scenario, tally);
  if (personas.size() < 2) return {};
  std::vector<html::Column> columns{{"Key"}};
  html::Rows rows{{"episodes"}};
  for (const PersonaMetrics& persona : personas) {
    columns.push_back({persona.name, true});
    rows.back().push_back(grouped(persona.episodes));
  }
  for (const Metric& metric : metrics_of(scenario, tally.moments)) {
    rows.push_back({metric.name});
    for (const PersonaMetrics& persona : personas)
      rows.back().push_back(text_of(persona, metric.name));
  }
  return html::table(columns, rows);
}

std::string kills_table(const Scenario& scenario, const Tally& tally) {
  html::Rows rows;
  for (const auto& [of_player, kind, state, cause, count] : kill_counts(scenario, tally)) {
    rows.push_back({of_player ? "the player" : "an enemy", kind, state, cause, grouped(count),
                    of_player ? percent_of(count, tally.moments.sums[Measure::deaths]) : ""});
  }
  return html::table({{"Victim"},
                      {"Killer"},
                      {"Its state"},
                      {"Cause"},
                      {"Deaths", true},
                      {"Share of the player's deaths", true}},
                     rows);
}

std::string states_table(const std::vector<StateCount>& counts) {
  std::map<std::string, std::int64_t> ticks_by_kind;
  for (const StateCount& count : counts) ticks_by_kind[count.kind] += count.ticks;
  html::Rows rows;
  rows.reserve(counts.size());
  for (const auto& [kind, brain, state, entries, ticks] : counts) {
    rows.push_back({title_of(kind, brain), state, entries == 0 ? "never entered" : grouped(entries),
                    grouped(ticks), percent_of(ticks, ticks_by_kind[kind])});
  }
  return html::table(
      {{"Kind"}, {"State"}, {"Entries", true}, {"Ticks", true}, {"Of its time", true}}, rows);
}

std::string outcome_sentences(const Scenario& scenario, const Tally& tally) {
  const Moments& moments = tally.moments;
  const auto share = [&](Measure measure) {
    return share_of(moments.sums[measure], moments.episodes);
  };
  const std::string who = fmt::format("The {} bot", scenario.text(scenario.player.def.brain));
  const std::string episodes = counted(moments.episodes, "episode");
  if (scenario.goal.empty()) {
    if (moments.sums[Measure::deaths] == 0)
      return fmt::format("{} never dies in {}.", who, episodes);
    const double seconds =
        static_cast<double>(moments.sums[Measure::ticks]) / scenario.world_def.tick_rate;
    return fmt::format("{} is caught in {} of {}, and dies once in every {} of play.", who,
                       phrase::share_with_interval(share(Measure::caught)), episodes,
                       phrase::time(seconds / static_cast<double>(moments.sums[Measure::deaths])));
  }
  std::vector<std::string> rest;
  if (moments.sums[Measure::deaths] == 0) rest.emplace_back("never dies");
  if (moments.sums[Measure::lost] > 0)
    rest.push_back("loses its last life in " + phrase::percent(share(Measure::lost).value));
  if (moments.sums[Measure::timed_out] > 0)
    rest.push_back("runs out of time in " + phrase::percent(share(Measure::timed_out).value));
  return fmt::format("{} wins {} of {}.{}", who, phrase::share_with_interval(share(Measure::won)),
                     episodes, rest.empty() ? "" : " It " + phrase::list(rest) + ".");
}

}  // namespace

std::string verdict_of(const Scenario& scenario, const Tally& tally) {
  const Moments& moments = tally.moments;
  std::string verdict = outcome_sentences(scenario, tally);
  if (moments.sums[Measure::damage] > moments.sums[Measure::deaths])
    verdict += fmt::format(" With {} health to a life, it loses {} in an episode.",
                           scenario.player.def.health,
                           phrase::number(mean_of(moments, Measure::damage).value));
  if (moments.sums[Measure::spotted] > 0)
    verdict += fmt::format(" It is spotted in {} of the episodes.",
                           percent_of(moments.sums[Measure::spotted], moments.episodes));
  if (!tally.obstacles)
    verdict +=
        " This run is from a release that counted no tries and no sightings, so it cannot show "
        "obstacles, jumps, harmless enemies or a difficulty curve. Play it again for those.";
  return verdict;
}

std::string key_figures(const Scenario& scenario, const Tally& tally) {
  const std::vector<Metric> metrics = metrics_of(scenario, tally.moments);
  const bool has_goal = !scenario.goal.empty();
  std::vector<html::Figure> figures;
  for (const auto& [name, title] :
       {has_goal ? std::pair{"win_rate", "Win rate"} : std::pair{"caught_rate", "Caught"},
        {"deaths_per_episode", "Deaths in an episode"},
        tally.moments.sums[Measure::damage] > tally.moments.sums[Measure::deaths]
            ? std::pair{"damage_taken", "Health lost in an episode"}
            : std::pair{"deaths_per_minute", "Deaths a minute"},
        has_goal ? std::pair{"time_to_win", "Seconds to win"}
                 : std::pair{"episode_seconds", "Seconds in an episode"}}) {
    if (const int index = index_named(metrics, name); index >= 0) {
      const MetricText text = text_of(metrics[index]);
      figures.push_back({title, text.value, text.interval});
    }
  }
  return html::figures(figures);
}

std::string progress_charts(const Scenario& scenario, const Tally& tally, const Survival& survival,
                            Page& page) {
  std::vector<Series> series{{"no death yet"}};
  if (!scenario.goal.empty()) series.push_back({"won by then"});
  for (const auto& [tick, survived, won] : survival.curve()) {
    const double seconds = static_cast<double>(tick) / scenario.world_def.tick_rate;
    series.front().points.emplace_back(seconds, survived.times(100));
    if (series.size() > 1) series.back().points.emplace_back(seconds, won.times(100));
  }
  Bars steps;
  for (std::size_t step = 0; step < std::min(scenario.goal.size(), kMaxStepsCharted); ++step)
    steps.emplace_back(fmt::format("{}. {}", step + 1, scenario.goal[step].text),
                       share_of(tally.moments.steps[step], tally.moments.episodes).times(100));
  const std::string curve =
      html::section("Survival over time", page.add_lines(series, "Seconds", "% of episodes", 100));
  return fmt::format(
      "<div class=\"pair\">\n{}{}</div>\n", curve,
      html::section("Goal funnel", page.add_bars(steps, "% of episodes that did the step", 100)));
}

std::string brains_section(const Scenario& scenario, const Tally& tally, Page& page) {
  const std::vector<StateCount> counts = state_counts(scenario, tally.state_stats);
  if (counts.empty()) return {};
  Value brains = Value::list();
  std::set<std::pair<StringId, StringId>> seen;
  std::string notes;
  for (const Archetype& archetype : scenario.archetypes) {
    const Chart& chart = archetype.program->chart();
    if ((archetype.def.is_projectile && chart.states.size() == 1) ||
        !seen.emplace(archetype.def.kind, archetype.def.brain).second)
      continue;
    const Flowchart graph = flowchart_of_states(chart);
    if (brains.items().size() < kMaxBrains && graph.nodes.size() <= kMaxNodes &&
        graph.edges.size() <= kMaxEdges) {
      brains.items().push_back(brain_data(archetype, graph, scenario, tally, counts));
    } else {
      notes = html::note(
          "Some brains are not drawn, for their size or their number. `peril chart` prints any of "
          "them.");
    }
  }
  page.data.set("brains", std::move(brains));
  return html::section("Brains", fmt::format("<div id=\"brains\"></div>\n{}<details><summary>The "
                                             "states as a table</summary>\n{}</details>\n",
                                             notes, states_table(counts)));
}

std::string number_tables(const Scenario& scenario, const Tally& tally) {
  return html::section("Metrics", metrics_table(scenario, tally)) +
         html::section("By persona", personas_table(scenario, tally)) +
         html::section("Kills", kills_table(scenario, tally));
}

}  // namespace peril
