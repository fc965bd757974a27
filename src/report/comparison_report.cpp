#include <fmt/core.h>

#include "analysis/change.h"
#include "analysis/map_change.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/metric_text.h"
#include "report/obstacle_comparison.h"
#include "report/reports.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr std::size_t kMaxRegionsListed = 20;

// Converts a run's times to another tick rate, so that two runs can be compared.
std::vector<Result> results_at_rate(const StoredRun& run, int tick_rate) {
  std::vector<Result> results = read_results(run);
  const int own_rate = run.scenario().world_def.tick_rate;
  for (Result& result : results) {
    for (const Measure time : {Measure::ticks, Measure::win_ticks})
      result.measures[time] = (result.measures[time] * tick_rate + own_rate / 2) / own_rate;
  }
  return results;
}

std::vector<MetricChange> metric_changes(const StoredRun& before, const StoredRun& after,
                                         bool paired) {
  const std::vector<Metric> earlier = metrics_for(before.scenario());
  std::vector<Metric> metrics = metrics_for(after.scenario());
  // A goal step's metric has the step's text in its help, so this also drops steps that differ.
  std::erase_if(metrics, [&](const Metric& metric) {
    const int index = index_named(earlier, metric.name);
    const Measure count = metric.formula.count;
    return index < 0 || earlier[index].help != metric.help || !before.tally.moments.has(count) ||
           !after.tally.moments.has(count);
  });
  return changes_of(metrics, results_at_rate(before, after.scenario().world_def.tick_rate),
                    read_results(after), paired);
}

// Where few players die, a change may show only in these.
std::string lesser_harm_sentences(const std::vector<MetricChange>& changes,
                                  std::span<const MapChange> maps) {
  std::string sentences;
  for (const MapChange& map : maps.subspan(1)) {
    const bool is_damage = map.harm == Harm::damage;
    const MetricChange* change =
        change_named(changes, is_damage ? "damage_taken" : "times_spotted");
    if (!change || !change->is_clear()) continue;
    const ChangeText text = text_of(*change);
    sentences += fmt::format("{} in an episode {} from {} to {}. ",
                             is_damage ? "The damage" : "The sightings", is_damage ? "goes" : "go",
                             text.before, text.after);
  }
  return sentences;
}

std::string verdict_for(const StoredRun& before, const StoredRun& after,
                        const std::vector<MetricChange>& changes, std::span<const MapChange> maps) {
  if (before.tally.digest == after.tally.digest) return "The two runs played exactly alike.";
  // Runs with different goals still have their deaths in common.
  const MetricChange& main =
      *change_named(changes, before.scenario().goal.empty() ? "deaths_per_minute"
                                                            : main_metric(after.scenario()));
  const ChangeText text = text_of(main);
  const bool is_harder = (main.after > main.before) != main.metric.is_share;
  const char* judgement = is_harder ? "Harder" : "Easier";
  const std::string lesser = lesser_harm_sentences(changes, maps);
  const char* unclear =
      lesser.empty() ? "Not clearly harder or easier" : "No clear change in the main figure";
  std::int64_t regions = 0;
  for (const MapChange& map : maps) regions += std::ssize(map.regions);
  return fmt::format("{}: {} from {} to {}, a change of {} ({}). {}{}",
                     main.is_clear() ? judgement : unclear,
                     main.metric.is_share ? "the win rate goes" : "deaths a minute go", text.before,
                     text.after, text.change, text.interval, lesser,
                     regions == 0 ? "No region changed by more than luck explains."
                                  : counted(regions, "region") + " changed.");
}

Value change_json(double before, double after, const Estimate& change) {
  return Value::object(
      {{"before", json_of(before)}, {"after", json_of(after)}, {"change", json_of(change)}});
}

Value regions_json(const MapChange& map, const LevelInfo& level_info) {
  const std::string_view harm = kHarmNames[static_cast<std::size_t>(map.harm)];
  const auto rate_json = [](const RateChange& change) {
    return change_json(change.before, change.after, change.estimate());
  };
  Value regions = Value::list();
  for (const RegionChange& region : map.regions) {
    const Vec centre = level_info.centre_of(region.cells.front());
    regions.items().push_back(
        Value::object({{"title", region.title},
                       {"text", region.text},
                       {"is_worse", region.is_worse},
                       {"place", level_info.name_of(region.cells.front())},
                       {"x", to_pixels(centre.x)},
                       {"y", to_pixels(centre.y)},
                       {"cells", region.cells.size()},
                       {fmt::format("{}_per_episode", harm), rate_json(region.per_episode)},
                       {fmt::format("{}_per_second", harm), rate_json(region.per_second)}}));
  }
  return regions;
}

Value json_for(const std::vector<MetricChange>& changes, std::span<const MapChange> maps,
               const LevelInfo& level_info, bool paired, const std::string& verdict) {
  Value metrics = Value::object();
  for (const MetricChange& change : changes)
    metrics.set(change.metric.name,
                change_json(change.before, change.after, change.metric.estimate));
  Value json = Value::object({{"format", kFormat},
                              {"verdict", verdict},
                              {"paired", paired},
                              {"metrics", metrics},
                              {"regions", regions_json(maps.front(), level_info)},
                              {"tests", maps.front().tests}});
  for (const MapChange& map : maps.subspan(1))
    json.set(fmt::format("regions_of_{}", kHarmNames[static_cast<std::size_t>(map.harm)]),
             regions_json(map, level_info));
  return json;
}

Heatmap edits_map(const Grid& before, const Grid& after, const LevelInfo& level_info) {
  const int size = level_info.layout().size();
  Heatmap map{"edits",
              "Walls edited",
              "Edited",
              "not edited",
              "Each cell that is a wall in one run and not in the other.",
              {std::vector<double>(size), std::vector(size, Surface::Evidence::none)}};
  for (int index = 0; index < size; ++index) {
    const Vec centre = level_info.centre_of(index);
    if (((before.terrain_at(centre) ^ after.terrain_at(centre)) & kSolid) == 0) continue;
    map.surface.values[index] = 1;
    map.surface.evidence[index] = Surface::Evidence::enough;
  }
  return map;
}

struct ComparedRuns {
  const StoredRun& before;
  const StoredRun& after;
  const LevelInfo& level_info;
  const Tally& from;
  const Tally& to;
  std::span<const MapChange> maps;
  const ObstacleComparison& obstacles;
  const std::vector<MetricChange>& changes;
  bool paired;
};

ReportFiles files_for(const ComparedRuns& runs, const Report& report, const Warnings& warnings) {
  const Danger earlier(runs.from.heat, runs.from.grouped, runs.level_info.grid);
  const Danger later(runs.to.heat, runs.to.grouped, runs.level_info.grid);
  std::vector<Heatmap> maps{
      {"change", "What changed", "Deaths or danger, after over before", "never visited",
       "Only what changed by more than luck explains, allowing for the number of regions tested.",
       runs.maps.front().surface, Heatmap::Kind::change}};
  for (const auto& [danger, when] : {std::pair{&earlier, "before"}, {&later, "after"}}) {
    Heatmap& map = maps.emplace_back(danger_map(*danger));
    map.id = when;
    map.is_before = danger == &earlier;
    map.title = fmt::format("Danger {}", when);
    map.unit = fmt::format("{} ({})", map.unit, when);
  }
  share_scale(std::span(maps).last(2));
  const Grid grid = runs.after.scenario().world_def.open_grid();
  const Grid old_grid = runs.before.scenario().world_def.open_grid();
  if (old_grid.rows(kSolid) != grid.rows(kSolid))
    maps.push_back(edits_map(old_grid, grid, runs.level_info));
  for (const MapChange& change : runs.maps.subspan(1)) {
    const std::string_view harm = kHarmNames[static_cast<std::size_t>(change.harm)];
    maps.push_back({fmt::format("change-{}", harm), fmt::format("What changed in {}", harm),
                    fmt::format("The {}, after over before", harm), "never visited",
                    maps.front().advice, change.surface, Heatmap::Kind::change});
  }
  const std::vector<Mark> marks = marks_of(runs.after.scenario());
  // Draw the second run's level, if its grid covers both runs.
  LevelInfo shown = runs.level_info;
  if (grid.layout() == shown.layout()) shown.grid = grid;
  const Grid& grid_before = old_grid.layout() == shown.layout() ? old_grid : runs.level_info.grid;
  const std::vector<Mark> marks_before = marks_of(runs.before.scenario());

  Page page{"comparison",
            fmt::format("{} to {}", run_name(runs.before.folder), run_name(runs.after.folder))};
  MapView view{shown, marks, maps, report.findings};
  view.grid_before = &grid_before;
  view.marks_before = marks_before;
  page.data.set("map", map_data(runs.after.loaded, view));
  page.set_header(
      fmt::format("{} before, and {} after. {}", counted(runs.from.moments.episodes, "episode"),
                  grouped(runs.to.moments.episodes),
                  runs.paired ? "The seeds match, so they are paired by episode."
                              : "The seeds differ, so they are not paired."),
      report.verdict, warnings);
  page.add_map_and_list(
      "Regions that changed",
      list_markup(
          report.findings,
          "None changed by more than luck explains. More episodes can show a smaller change."));
  page.body += runs.obstacles.section;
  html::Rows rows;
  for (const MetricChange& change : runs.changes) {
    const ChangeText text = text_of(change);
    rows.push_back({change.metric.help, text.before, text.after, text.change, text.interval,
                    text.direction, change.metric.name});
  }
  page.body += html::section(
      "Metrics",
      html::table({{"Metric"},
                   {"Before", true},
                   {"After", true},
                   {"Change", true},
                   {"95% interval", true},
                   {"Clearly"},
                   {"Key"}},
                  rows) +
          html::note(
              "Each interval stands alone: of many metrics, one in twenty leaves out 0 by luck."));
  ReportFiles files{{"change.png", draw_heatmap(maps[0], shown.grid, marks)},
                    {"before.png", draw_heatmap(maps[1], grid_before, marks_before)},
                    {"after.png", draw_heatmap(maps[2], shown.grid, marks)},
                    {kReportFile, page.html()}};
  for (const Heatmap& map : std::span(maps).last(runs.maps.size() - 1))
    files.push_back({map.id + ".png", draw_heatmap(map, shown.grid, marks)});
  return files;
}

}  // namespace

Report comparison_report(const StoredRun& before, const StoredRun& after,
                         const ObstacleComparison& obstacles, bool with_files, Warnings& warnings) {
  const bool paired = before.is_paired_with(after);
  if (before.engine != after.engine)
    warnings.emplace_back(
        "two engines played these runs, so a change may be peril's and not the level's");
  if (before.tally.heat.layout != after.tally.heat.layout)
    warnings.emplace_back(
        "the levels differ in size, so places are matched by their coordinates; if the content was "
        "shifted, the map of changes shows that shift");
  if (!before.tally.obstacles || !after.tally.obstacles)
    warnings.emplace_back(
        "one of these runs is from a release that counted no tries and no sightings, so only "
        "deaths are compared by place");
  LevelInfo level_info = level_info_of(after.scenario(), after.loaded.objects);
  // Keep the landmarks that were removed or moved, since they often explain a change.
  for (const Landmark& old : level_info_of(before.scenario(), before.loaded.objects).landmarks) {
    const auto is_same = [&](const Landmark& now) { return now.position == old.position; };
    const std::string name = old.name.starts_with("the ")
                                 ? "the former" + old.name.substr(old.name.find(' '))
                                 : "the former place of " + old.name;
    if (std::ranges::none_of(level_info.landmarks, is_same))
      level_info.landmarks.push_back({name, old.position});
  }
  level_info.grid = common_grid(before.scenario().world_def.open_grid(), level_info.grid);
  const Tally from = regridded(before.tally, level_info.grid);
  const Tally to = regridded(after.tally, level_info.grid);
  const std::vector<MapChange> maps = map_changes(level_info, from, to, paired);
  std::vector<MetricChange> changes = metric_changes(before, after, paired);

  Report report{verdict_for(before, after, changes, maps)};
  for (const MapChange& map : maps) {
    for (const RegionChange& region :
         std::span(map.regions)
             .first(std::min(map.regions.size(), kMaxRegionsListed / maps.size())))
      report.findings.push_back({region.title, region.text, region.cells});
  }
  report.json = json_for(changes, maps, level_info, paired, report.verdict);
  if (before.tally.obstacles && after.tally.obstacles) report.json.set("obstacles", obstacles.json);
  std::erase_if(changes,
                [](const MetricChange& change) { return change.before == 0 && change.after == 0; });
  report.table = change_table(changes) + (obstacles.text.empty() ? "" : '\n' + obstacles.text);
  if (with_files)
    report.files = files_for(
        {before, after, level_info, from, to, maps, obstacles, changes, paired}, report, warnings);
  return report;
}

}  // namespace peril
