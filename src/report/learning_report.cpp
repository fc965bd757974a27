#include "report/learning_report.h"

#include <fmt/core.h>

#include "analysis/phrase.h"
#include "core/text.h"
#include "files/json/json.h"
#include "report/html.h"
#include "report/learning_json.h"
#include "report/learning_text.h"
#include "report/map_data.h"
#include "report/posts.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr double kTriesOfAMap = 100;

struct EvaluationRow {
  std::string name;
  const Evaluation* evaluation;
  bool has_gain = true;
};

std::vector<EvaluationRow> evaluations_of(const Learning& learning) {
  std::vector<EvaluationRow> rows{{"No heat", &learning.before, false},
                                  {"Learned", &learning.after}};
  if (learning.copy) rows.push_back({"The copy, no heat file", &learning.copy->evaluation});
  if (learning.copy && learning.copy->level_alone)
    rows.push_back({"Its level file alone", &*learning.copy->level_alone});
  for (const Control& control : learning.controls)
    rows.push_back({"Control: " + lowered(search_title(control.name)), &control.evaluation});
  for (const auto& [name, player] :
       {std::pair{"expert", &learning.expert}, {"player adapts", &learning.adapted}}) {
    if (!*player) continue;
    rows.push_back({fmt::format("No heat, {}", name), &(*player)->before, false});
    rows.push_back({fmt::format("Learned, {}", name), &(*player)->after});
  }
  return rows;
}

html::Rows rows_of(const Learning& learning, bool has_goal) {
  html::Rows rows;
  for (const auto& [name, evaluation, has_gain] : evaluations_of(learning)) {
    rows.push_back({name, phrase::with_interval(evaluation->metric(kGainMetric).estimate),
                    has_gain ? gain_text(evaluation->gain) : "",
                    has_goal ? value_text(*evaluation, "win_rate") : "-",
                    value_text(*evaluation, "spawn_deaths")});
  }
  return rows;
}

std::vector<Heatmap> maps_of(const Learning& learning, std::int64_t episodes) {
  std::vector<Heatmap> maps;
  const auto add = [&](const Heatmap& base, Counts Heat::* counts, Counts Heat::* presence,
                       bool is_time) {
    for (const auto& [when, heat] :
         {std::pair{"after", &learning.heat_after}, std::pair{"before", &learning.heat_before}}) {
      Heatmap& map = maps.emplace_back(base);
      map.id += fmt::format("-{}", when);
      map.is_before = heat == &learning.heat_before;
      map.title =
          fmt::format("{}: {}", when == std::string_view("after") ? "After" : "Before", base.title);
      map.surface = surface_of(
          heat->*counts, heat->*presence,
          (is_time ? 1.0 / heat->tick_rate : kTriesOfAMap) / static_cast<double>(episodes));
    }
    share_scale(std::span(maps).last(2));
  };
  add({"deaths", "the player's deaths", "Deaths in 100 tries", "never visited",
       "It counts deaths, so a busy place can outnumber a deadly one."},
      &Heat::player_deaths, &Heat::player_ticks, false);
  add({"enemies", "the enemies' time", "Enemies' seconds in a try", "no enemy came",
       "Over all episodes and all enemies."},
      &Heat::enemy_ticks, &Heat::enemy_ticks, true);
  add({"traffic", "the player's time", "Seconds in a try", "never visited",
       "Posts are chosen from this, without the ground near the start."},
      &Heat::player_ticks, &Heat::player_ticks, true);
  return maps;
}

std::string curve_of(const Learning& learning, Page& page) {
  std::vector<Series> lines;
  const auto add = [&](std::string_view search, const Evaluation& evaluation) {
    Series& line = lines.emplace_back(Series{search_title(search)});
    for (const Round& round : evaluation.rounds)
      line.points.emplace_back(round.number,
                               round.metrics[index_named(round.metrics, kGainMetric)].estimate);
  };
  add("heat", learning.after);
  for (const Control& control : learning.controls) add(control.name, control.evaluation);
  return page.add_lines(lines, "Round", "The player's deaths in a try", std::nullopt) +
         html::note(
             "Each point is a short run. A round's changes are kept only if they help on seeds "
             "that did not choose them.");
}

std::string gain_section(const Learning& learning, bool has_goal, Page& page) {
  Bars bars;
  for (const auto& [name, evaluation, has_gain] : evaluations_of(learning))
    bars.emplace_back(name, evaluation->metric(kGainMetric).estimate);
  return page.add_bars(bars, "The player's deaths in a try") +
         html::table({{"Enemies"},
                      {"Deaths in a try", true},
                      {"Gain", true},
                      {"Wins", true},
                      {"Deaths just after spawning", true}},
                     rows_of(learning, has_goal)) +
         html::note(
             "Brackets hold 95% intervals. A control is the same search with other heat: the same "
             "counts dealt at random over the ground, or traffic guessed from the shortest ways to "
             "the goal. A player who adapts goes around the places where it died against those "
             "enemies. An expert has a skill of 1.");
}

std::string copy_section(const MeasuredCopy& copy, const std::string& summary,
                         const EditedFiles& files) {
  std::string markup = html::paragraph(summary);
  if (!files.level.empty()) {
    markup +=
        html::paragraph(fmt::format("To take the posts, put {} in the place of your own {}. It "
                                    "holds {}, and nothing else in it has changed.",
                                    files.level.generic_string(), files.level.filename().string(),
                                    joined(copy.written.in_level, ", and ")));
  }
  if (!copy.written.scenario_changes.members().empty()) {
    markup += html::paragraph("Add this to your scenario:") +
              html::command(one_line_json(copy.written.scenario_changes));
  }
  return markup + html::paragraph("In this folder, this plays the copy:") +
         html::command("peril run " + files.scenario.generic_string());
}

std::string repeat_section(const Learning& learning, const Batch& batch) {
  return html::paragraph(fmt::format("In this folder, this plays the learned enemies again, with "
                                     "replays and findings, and gives the digest {}:",
                                     digest_text(learning.digest))) +
         html::command(fmt::format("peril run inputs/scenario.json --heat heat.json --seed {} "
                                   "--episodes {} --out ../repeat",
                                   batch.seed, batch.episodes)) +
         html::paragraph("posts.json and posts.tmx hold the posts and routes, for the real game.");
}

}  // namespace

Report learning_report(const LoadedScenario& loaded, const Learning& learning, const Batch& batch,
                       const EditedFiles& copy) {
  Scenario learned = copy_of(loaded);
  learned.learned_policy = std::make_shared<const LearnedPolicy>(learning.learned_policy);
  const bool has_goal = !learned.goal.empty();
  Report report{learning_verdict(learning, learned)};
  report.json = learning_json(learning, batch, report.verdict, copy);
  const auto line = [](const std::vector<std::string>& row) {
    return fmt::format("  {:<25}{:<24}{:<30}{:>6}\n", row[0], row[1], row[2], row[3]);
  };
  report.table = line({"", "deaths in a try", "gain", "wins"});
  for (const std::vector<std::string>& row : rows_of(learning, has_goal)) report.table += line(row);
  const std::string of_copy = copy_verdict(learning, has_goal);
  if (learning.copy) report.table += '\n' + wrapped_text(of_copy);

  LevelInfo level_info = level_info_of(loaded.scenario, loaded.objects);
  level_info.remove_enemy_landmarks();
  const std::vector<Mark> marks = marks_of(learned);
  const std::vector<Heatmap> maps = maps_of(learning, batch.episodes);
  report.findings = policy_items(learned, level_info);

  Page page{"learning", learned.name};
  page.set_header(fmt::format("Measured on {} of seed {}, which no search played.",
                              counted(batch.episodes, "episode"), batch.seed),
                  report.verdict, loaded.warnings);
  const std::vector<Mark> marks_before = marks_of(loaded.scenario);
  MapView view{level_info, marks, maps, report.findings};
  view.grid_before = &level_info.grid;
  view.marks_before = marks_before;
  page.data.set("map", map_data(loaded, view));
  page.body =
      html::section("The gain, beside its controls", gain_section(learning, has_goal, page));
  page.add_map_and_list("What each enemy does now", list_markup(report.findings, ""));
  if (learning.copy)
    page.body += html::section("The posts in a copy of the level",
                               copy_section(*learning.copy, of_copy, copy));
  page.body += html::section("The learning curve", curve_of(learning, page));
  page.body += html::section("Repeat the result", repeat_section(learning, batch));
  for (const Heatmap& map : maps) {
    report.files.push_back({map.id + ".png", draw_heatmap(map, level_info.grid,
                                                          map.is_before ? marks_before : marks)});
  }
  report.files.push_back({kReportFile, page.html()});
  return report;
}

}  // namespace peril
