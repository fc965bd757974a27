#include "report/obstacle_comparison.h"

#include <fmt/core.h>

#include "analysis/obstacle_change.h"
#include "analysis/obstacle_text.h"
#include "analysis/phrase.h"
#include "report/findings.h"
#include "report/html.h"
#include "store/summary.h"

namespace peril {

ObstacleComparison compare_obstacles(const StoredRun& before, const StoredRun& after) {
  if (!before.tally.obstacles || !after.tally.obstacles) return {};
  const std::vector<Obstacle> from = obstacles_of(before.scenario(), before.tally);
  const std::vector<Obstacle> to = obstacles_of(after.scenario(), after.tally);
  const LevelInfo first = level_info_of(before.scenario(), before.loaded.objects);
  const LevelInfo second = level_info_of(after.scenario(), after.loaded.objects);
  const auto cell_of = [](const Obstacle* obstacle) {
    return obstacle ? phrase::share_with_interval(obstacle->hurt.share()) : "not tried";
  };
  const auto json_for = [](const Obstacle* obstacle) {
    return obstacle ? json_of(obstacle->hurt.share()) : Value();
  };
  ObstacleComparison comparison;
  html::Rows rows;
  for (const ObstacleChange& change : obstacle_changes(
           from, before.scenario(), to, after.scenario(), before.is_paired_with(after))) {
    const std::string title =
        change.before && change.before->toll > 0
            ? title_of(*change.before, first, before.scenario().world_def.strings)
            : title_of(*change.after, second, after.scenario().world_def.strings);
    const char* direction = change.risk.difference() > 0 ? "riskier" : "safer";
    rows.push_back(
        {title, cell_of(change.before), cell_of(change.after), change.is_clear ? direction : ""});
    comparison.json.items().push_back(Value::object({{"title", title},
                                                     {"before", json_for(change.before)},
                                                     {"after", json_for(change.after)},
                                                     {"is_clear", change.is_clear}}));
    if (change.is_clear)
      comparison.text += wrapped_text(
          fmt::format("{} is {}: the tries that fail go from {} to {}.", title, direction,
                      phrase::percent(change.risk.before), phrase::percent(change.risk.after)),
          "  ");
  }
  if (!rows.empty())
    comparison.section = html::section(
        "Risk for each try",
        html::table({{"Obstacle"}, {"Before", true}, {"After", true}, {"Clearly"}}, rows) +
            html::note(
                "Each figure is the share of the tries in which the player is hurt or killed."));
  return comparison;
}

}  // namespace peril
