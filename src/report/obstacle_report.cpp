#include "report/obstacle_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/obstacle_places.h"
#include "analysis/obstacle_text.h"
#include "analysis/phrase.h"
#include "core/text.h"
#include "report/html.h"
#include "store/summary.h"

namespace peril {
namespace {

bool did_anything(const Obstacle& obstacle) {
  return obstacle.toll > 0 || obstacle.harm.sightings > 0;
}

Value window_json(const std::optional<TakeoffWindow>& window) {
  if (!window || window->has_no_end) return {};
  return Value::object({{"ms", rounded(1000 * window->seconds)},
                        {"earliest", to_pixels(window->earliest)},
                        {"latest", to_pixels(window->latest)}});
}

Value jump_json(const Jump& jump) {
  Value failures = Value::object();
  for (std::size_t i = 0; i < jump.failures.size(); ++i)
    failures.set(Jump::kFailureNames[i], jump.failures[i]);
  return Value::object(
      {{"direction", jump.direction > 0 ? "right" : "left"},
       {"gap", jump.gap ? Value::list({to_pixels(jump.gap->x), to_pixels(jump.gap->y)}) : Value()},
       {"window", window_json(jump.usual_window())},
       {"walk_window", window_json(jump.windows[0])},
       {"run_window", window_json(jump.windows[1])},
       {"takeoffs", jump.leads ? Value::list_of(*jump.leads) : Value()},
       {"failures", failures},
       {"head_bumps", json_of(jump.head_bumps)}});
}

std::string share_cell(const Rate& rate) {
  return sum_of(rate.count) == 0 ? "none" : phrase::share_with_interval(rate.share());
}

std::string coordinates_cell(const Obstacle& obstacle, const LevelInfo& level_info) {
  return obstacle.cells.empty() ? "" : level_info.coordinates_of(obstacle.cells.front());
}

std::string all_obstacles_table(const RunAnalysis& analysis, const Scenario& scenario,
                                const Measures& sums) {
  const bool shows_damage = sums[Measure::damage] != sums[Measure::deaths];
  const bool shows_spotted = sums[Measure::sightings] > 0;
  std::vector<html::Column> columns{
      {"Obstacle"}, {"At"}, {"Tries", true}, {"Killed", true}, {"Deaths", true}};
  if (shows_damage) columns.insert(columns.end(), {{"Hurt", true}, {"Damage", true}});
  if (shows_spotted) columns.push_back({"Spotted", true});
  html::Rows rows;
  for (const Obstacle& obstacle : analysis.obstacles) {
    if (!did_anything(obstacle) || obstacle.is_told_by_others ||
        (obstacle.id.kind == ObstacleId::Kind::room && obstacle.cells.empty()))
      continue;
    std::vector<std::string>& row = rows.emplace_back(
        std::vector{title_of(obstacle, analysis.level_info, scenario.world_def.strings),
                    coordinates_cell(obstacle, analysis.level_info), grouped(obstacle.tries()),
                    share_cell(obstacle.killed), grouped(obstacle.harm.deaths)});
    if (shows_damage)
      row.insert(row.end(), {share_cell(obstacle.hurt), grouped(obstacle.harm.damage)});
    if (shows_spotted) row.push_back(share_cell(obstacle.spotted));
  }
  if (rows.empty()) return {};
  return html::table(columns, rows) +
         html::note(
             "The shares are of the tries at that obstacle. One death can count in two rows: for "
             "the enemy that killed, and for the jump or the room in which it did so.");
}

std::string window_cell(const std::optional<TakeoffWindow>& window) {
  if (!window) return "not measured";
  if (window->has_no_end) return "never too late";
  return fmt::format("{} ms, {}", phrase::number(1000 * window->seconds),
                     leads_text(whole_pixels(window->earliest), whole_pixels(window->latest)));
}

std::string jumps_table(const RunAnalysis& analysis, const Scenario& scenario) {
  html::Rows rows;
  for (const Obstacle& obstacle : analysis.obstacles) {
    if (obstacle.id.kind != ObstacleId::Kind::jump || !obstacle.jump) continue;
    const Jump& jump = *obstacle.jump;
    rows.push_back({title_of(obstacle, analysis.level_info, scenario.world_def.strings),
                    coordinates_cell(obstacle, analysis.level_info), grouped(obstacle.tries()),
                    share_cell(obstacle.hurt), failures_text(jump),
                    window_cell(jump.usual_window()),
                    jump.leads ? leads_text(jump.leads->back(), jump.leads->front())
                               : "nobody: all walk off"});
  }
  if (rows.empty()) return {};
  return html::table({{"Jump"},
                      {"At"},
                      {"Tries", true},
                      {"Failed", true},
                      {"How they fail"},
                      {"Window"},
                      {"Most take off"}},
                     rows) +
         html::note(
             "The window holds the take-offs that work, if all else is done right. The edge "
             "is the last place at which the player can stand.");
}

}  // namespace

std::vector<Heatmap> run_heatmaps(const RunAnalysis& analysis, const Tally& tally) {
  const Heat& heat = tally.heat;
  std::vector<Heatmap> maps = heatmaps_of(heat, analysis.danger);
  const auto damage = std::ranges::find(maps, "damage", &Heatmap::id);
  if (damage != maps.end()) damage->has_picture = true;
  // Where nobody dies, an empty map of deaths would be the first thing seen.
  if (damage != maps.end() && tally.moments.sums[Measure::deaths] == 0)
    std::rotate(maps.begin(), damage, damage + 1);
  if (tally.moments.sums[Measure::sightings] > 0) {
    maps.insert(tally.moments.sums[Measure::damage] == 0 ? maps.begin() : maps.end(),
                {"spotted", "Where the player was spotted", "Sightings", "never visited",
                 "Where the player stood as a foe caught sight of it.",
                 surface_of(heat.player_spotted, heat.player_ticks)});
  }
  if (Surface risk = risk_surface(analysis.obstacles, heat); !risk.values.empty()) {
    maps.insert(maps.begin(),
                {"risk", "Risk for each try", "% of tries that fail", "never visited",
                 "Each obstacle has one colour, for the share of the tries at it that fail. A try "
                 "fails if the player dies, or is hit by an obstacle that seldom kills.",
                 std::move(risk), Heatmap::Kind::rate});
  }
  return maps;
}

std::string obstacle_tables(const RunAnalysis& analysis, const Scenario& scenario,
                            const Tally& tally) {
  return html::section("Obstacles", all_obstacles_table(analysis, scenario, tally.moments.sums)) +
         html::section("Jumps", jumps_table(analysis, scenario));
}

void add_obstacle_json(const Obstacle& obstacle, const Danger& danger, Value& json) {
  json.set("obstacle", obstacle.id.kind_name());
  json.set("tries", obstacle.tries());
  json.set("deaths", obstacle.harm.deaths);
  json.set("damage", obstacle.harm.damage);
  json.set("share_of_deaths", json_of(Rate{obstacle.killed.count, danger.overall().count}.share()));
  json.set("risk_per_try", json_of(obstacle.risk().share()));
  json.set("killed_per_try", json_of(obstacle.killed.share()));
  json.set("hurt_per_try", json_of(obstacle.hurt.share()));
  json.set("spotted_per_try", json_of(obstacle.spotted.share()));
  if (!obstacle.cells.empty())
    json.set("deaths_per_second", json_of(danger.estimate(danger.rate_of(obstacle.cells))));
  if (obstacle.jump) json.set("jump", jump_json(*obstacle.jump));
}

Value obstacles_json(const RunAnalysis& analysis, const Scenario& scenario) {
  Value list = Value::list();
  for (const Obstacle& obstacle : analysis.obstacles) {
    if (!did_anything(obstacle)) continue;
    Value& json = list.items().emplace_back(Value::object(
        {{"title", title_of(obstacle, analysis.level_info, scenario.world_def.strings)}}));
    if (!obstacle.cells.empty()) {
      const Vec centre = analysis.level_info.centre_of(obstacle.cells.front());
      json.set("x", to_pixels(centre.x));
      json.set("y", to_pixels(centre.y));
    }
    add_obstacle_json(obstacle, analysis.danger, json);
  }
  return list;
}

}  // namespace peril
