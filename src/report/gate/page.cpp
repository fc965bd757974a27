#include <fmt/core.h>

#include "core/text.h"
#include "files/shareable.h"
#include "report/gate/check_text.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/metric_text.h"

namespace peril {
namespace {

using Subject = TestResult::Subject;

// This is added to both sides of a drawn ratio, to keep the ratio finite.
constexpr double kPseudoDeaths = 0.005;  // per episode

Surface blank_surface(const LevelInfo& level_info) {
  const int size = level_info.layout().size();
  return {std::vector<double>(size), std::vector(size, Surface::Evidence::enough)};
}

Heatmap block_map(const char* id, const char* when, const Blocks& blocks, const Counts& deaths,
                  std::int64_t episodes, const LevelInfo& level_info) {
  Heatmap map{id,
              fmt::format("Deaths {}, by block", when),
              "Deaths in an episode, in the whole block",
              "unknown",
              "A baseline keeps deaths only by block.",
              blank_surface(level_info)};
  for (int cell = 0; cell < level_info.layout().size(); ++cell) {
    if (level_info.grid.is(level_info.layout().cell_at(cell), kSolid)) continue;
    map.surface.values[cell] =
        static_cast<double>(deaths[blocks.index(blocks.at(level_info.centre_of(cell)))]) /
        static_cast<double>(episodes);
  }
  return map;
}

std::vector<Heatmap> maps_of(const CheckedScenario& checked,
                             const std::vector<ChangedPlace>& places, const LevelInfo& level_info) {
  const Evidence& now = checked.check.evidence;
  Heatmap change{"change",
                 "What changed",
                 "Deaths, now over the baseline",
                 "unknown",
                 "Only the places that are listed.",
                 blank_surface(level_info),
                 Heatmap::Kind::change};
  for (const ChangedPlace& place : places) {
    const MetricChange& shift = place.result->change;
    for (const int cell : place.cells) {
      if (change.surface.values[cell] == 0 &&
          !level_info.grid.is(level_info.layout().cell_at(cell), kSolid))
        change.surface.values[cell] =
            std::log2((shift.after + kPseudoDeaths) / (shift.before + kPseudoDeaths));
    }
  }
  Heatmap deaths{"deaths",
                 "Deaths now",
                 "Deaths in an episode",
                 "unknown",
                 "These are counts. `peril run` maps the danger.",
                 blank_surface(level_info)};
  for (const auto& [group, count] : now.death_counts)
    deaths.surface.values[group.cell] +=
        static_cast<double>(count) / static_cast<double>(now.episodes);
  std::vector<Heatmap> maps{deaths};
  if (!places.empty()) maps.insert(maps.begin(), change);
  if (const Baseline* baseline = checked.baseline) {
    maps.push_back(block_map("before", "in the baseline", now.blocks, baseline->block_deaths,
                             baseline->episodes, level_info));
    maps.push_back(
        block_map("after", "now", now.blocks, now.block_deaths, now.episodes, level_info));
    share_scale(std::span(maps).last(2));
  }
  return maps;
}

std::string cases_markup(const CheckText& check_text) {
  std::string markup;
  for (const CheckCase& item : check_text.cases) {
    markup += fmt::format("<h3>{}: {}</h3>\n", html::escaped(item.name), name_of(item.verdict));
    for (const std::string& line : item.lines) markup += html::paragraph(line);
    if (!item.command.empty()) markup += html::command(shareable(item.command));
  }
  return markup;
}

std::string metrics_markup(const Check& check) {
  html::Rows rows;
  for (const TestResult& shift : check.shifts) {
    if (shift.subject > Subject::persona || shift.change.before + shift.change.after == 0) continue;
    const ChangeText text = text_of(shift.change);
    rows.push_back({name_of(shift, check.evidence), text.before, text.after, text.change,
                    text.interval, std::string(name_of(shift.verdict))});
  }
  return html::table({{"Metric"},
                      {"Baseline", true},
                      {"Now", true},
                      {"Change", true},
                      {"95% interval", true},
                      {"Verdict"}},
                     rows);
}

}  // namespace

std::string check_page(const CheckedScenario& checked, const CheckText& check_text,
                       const std::vector<ChangedPlace>& places, const LevelInfo& level_info) {
  const std::vector<Mark> marks = marks_of(checked.loaded.scenario);
  const std::vector<Heatmap> maps = maps_of(checked, places, level_info);
  std::vector<ListItem> items;
  items.reserve(places.size());
  for (const ChangedPlace& place : places) {
    items.push_back({(place.result->is_high ? "More deaths " : "Fewer deaths ") + place.name,
                     sentence_of(place, checked.check.evidence, level_info), place.cells});
  }
  Page page{"check", check_text.scenario};
  const std::string against = checked.baseline ? fmt::format(", against a baseline of {}",
                                                             grouped(checked.baseline->episodes))
                                               : "";
  page.set_header(
      fmt::format("{} of seed {}{}.", counted(check_text.episodes, "episode"), checked.seed,
                  against),
      fmt::format("The check {}{}. {}", check_text.verdict == Verdict::unsure ? "is " : "",
                  name_of(check_text.verdict), check_text.headline()),
      checked.loaded.warnings);
  page.data.set("map", map_data(checked.loaded, {level_info, marks, maps, items}));
  page.add_map_and_list("Places that changed", list_markup(items, "None stands out."));
  page.body += html::section("What was checked", cases_markup(check_text));
  page.body += html::section("Metrics", metrics_markup(checked.check));
  return page.html();
}

}  // namespace peril
