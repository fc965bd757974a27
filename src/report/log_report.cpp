#include <fmt/core.h>

#include <numeric>

#include "analysis/phrase.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/art_drawing.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/reports.h"

namespace peril {
namespace {

constexpr std::size_t kMaxBars = 12;

LevelInfo level_info_for(const Logs& logs, const LogRequest& request, const Backdrop& backdrop) {
  const GridLayout& layout = logs.heat.layout;
  const Units& pixels = logs.heat.units;
  LevelInfo level_info{.grid = walls_under(logs.heat, backdrop.grid.value_or(Grid())),
                       .units = pixels,
                       .cell_word = "cell"};
  // Coordinates are reported in the level editor's units or, with no level, in the log's.
  if (const auto& [origin, scale] = request.to_pixels; !backdrop.grid) {
    level_info.units = {
        {(pixels.origin.x - origin.x) / scale.x, (pixels.origin.y - origin.y) / scale.y},
        {pixels.scale.x / scale.x, pixels.scale.y / scale.y}};
  }
  for (Zone zone : backdrop.zones) {
    for (Box& box : zone.boxes)
      box = {pixels.inside(Units().outside(box.low)), pixels.inside(Units().outside(box.high))};
    level_info.zones.push_back(std::move(zone));
  }
  level_info.add_objects(backdrop.objects, pixels);
  for (int cell = 0; cell < layout.size(); ++cell) {
    if (level_info.grid.is(layout.cell_at(cell), kHazard)) level_info.hazards.push_back(cell);
  }
  return level_info;
}

std::string shares_chart(const Observations& observations, StringId Death::* field, Page& page) {
  std::map<StringId, std::vector<const Death*>> groups;
  for (const Death& death : observations.sample.deaths()) groups[death.*field].push_back(&death);
  groups.erase(kNoString);
  std::vector<std::pair<double, StringId>> ranked;
  for (const auto& [id, deaths] : groups) {
    ranked.emplace_back(0, id);
    for (const Death* death : deaths) ranked.back().first -= death->weight;
  }
  std::ranges::sort(ranked);
  Bars bars;
  for (const auto& entry : std::span(ranked).first(std::min(ranked.size(), kMaxBars)))
    bars.emplace_back(observations.sample.strings.text(entry.second),
                      observations.share_of(groups[entry.second]).times(100));
  return page.add_bars(bars, "% of deaths");
}

}  // namespace

Grid walls_under(const Heat& heat, const Grid& level) {
  const GridLayout& layout = heat.layout;
  std::vector<Terrain> terrain(layout.size());
  for (int cell = 0; cell < layout.size(); ++cell)
    terrain[cell] = level.terrain_at(
        Units().inside(heat.units.outside(layout.box(layout.cell_at(cell)).centre())), 0);
  return {layout, terrain};
}

std::string log_verdict(const Logs& logs) {
  const Heat& heat = logs.heat;
  const std::int64_t deaths = std::reduce(heat.player_deaths.begin(), heat.player_deaths.end());
  if (heat.exposed_ticks.empty())
    return counted(deaths, "death") +
           ". These are counts, not risk: without a log of positions, a busy place cannot be told "
           "from a deadly one.";
  const double seconds =
      std::reduce(heat.exposed_ticks.begin(), heat.exposed_ticks.end(), 0.0) / heat.tick_rate;
  return fmt::format("{} in {} of play, or one in every {}.", counted(deaths, "death"),
                     phrase::time(seconds), phrase::time(seconds / static_cast<double>(deaths)));
}

Report log_report(const Logs& logs, const LogRequest& request, const Backdrop& backdrop,
                  const std::string& title) {
  const Heat& heat = logs.heat;
  const LevelInfo level_info = level_info_for(logs, request, backdrop);
  const Danger danger(heat, logs.grouped, level_info.grid);
  const Observations observations{level_info, heat, danger, logs.sample};
  const std::vector<Finding> findings = findings_of(observations);
  const std::vector<Heatmap> maps = heatmaps_of(heat, danger);
  const bool may_have_rule = danger.is_risk() && backdrop.grid;
  RuleFitter fitter;
  if (may_have_rule) fitter.add_level(level_info, danger);
  const Rule rule = fitter.fit();

  std::vector<std::string> names = logs.table_names;
  for (std::string& name : names) name = Path(name).filename().string();
  Report report{log_verdict(logs)};
  for (const Finding& finding : findings)
    report.findings.push_back({finding.title, finding.text, finding.cells});
  MapView view{.level_info = level_info,
               .layers = maps,
               .items = report.findings,
               .art = &backdrop.art,
               .art_units = heat.units,
               .deaths = &logs.sample,
               .persona_title = "Log"};
  // Exposure is not split by log or by period, so only counts can be filtered by them.
  if (!danger.is_risk()) {
    view.personas = names;
    view.periods = logs.periods;
  }
  Warnings warnings = logs.warnings;
  const std::optional<PaintedArt> art = paint_art(backdrop.art, heat.units, heat.layout, warnings);
  Page page{"heatmap", title};
  page.data.set("map", map_data(view));
  page.set_header(
      fmt::format("From {}, in cells of {}.", phrase::list(names),
                  significant(to_pixels(heat.layout.cell_size().x) * heat.units.scale.x, 6)),
      report.verdict, warnings);
  page.add_map_and_list(
      "Findings",
      list_markup(report.findings, "Nothing stands out beyond what luck explains.") +
          html::note(logs.has_match_ids
                         ? "Brackets hold 95% intervals, which allow for the deaths of one "
                           "match being linked."
                         : "Brackets hold 95% intervals. No column names the match, so they "
                           "take every row as independent, and may be too narrow."));
  if (may_have_rule)
    page.body += html::section("The general rule", html::paragraph(rule.sentence()));
  const std::string causes =
      html::section("Commonest causes", shares_chart(observations, &Death::cause, page));
  page.body += fmt::format(
      "<div class=\"pair\">\n{}{}</div>\n", causes,
      html::section("Commonest killers", shares_chart(observations, &Death::killer, page)));

  report.json = findings_json(report.verdict, findings, {}, level_info, rule);
  if (!may_have_rule) report.json.erase("rule");
  report.json.set("is_risk", danger.is_risk());
  report.files = map_files(maps, level_info, heat, {}, art ? &*art : nullptr);
  report.files.push_back({"findings.json", pretty_json(report.json)});
  report.files.push_back({kReportFile, page.html()});
  return report;
}

}  // namespace peril
