#include <fmt/core.h>

#include <numeric>

#include "analysis/phrase.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/metric_text.h"
#include "report/posts.h"
#include "report/reports.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr const char* kDeathRate = "deaths_per_minute";
constexpr double kSecondsPerMinute = 60;

std::string title_of(std::string_view search) {
  if (search == "heat") return "The heat";
  return search == "geometry" ? "Geometry alone" : "Shuffled heat";
}

std::string gain_text(const std::optional<Estimate>& gain) {
  if (!gain || !gain->high) return "-";
  return fmt::format("{:.2f} times ({:.2f} to {:.2f})", gain->value, gain->low, *gain->high);
}

std::string death_rate_text(const Evaluation& evaluation) {
  return phrase::number(evaluation.metric(kDeathRate).estimate.value);
}

std::string gain_sentence(const Learning& learning) {
  const Evaluation& after = learning.after;
  if (!learning.helped()) {
    return fmt::format(
        "Learning did not help: no change raised the player's {} deaths a minute by more than luck "
        "explains, so the enemies are left as they were.",
        death_rate_text(after));
  }
  return fmt::format("The enemies learned: the player's deaths a minute rise from {} to {}{}.",
                     death_rate_text(learning.before), death_rate_text(after),
                     after.gain ? ", which is " + gain_text(after.gain) : "");
}

std::string control_sentence(const Control& control) {
  const std::string name = lowered(title_of(control.name));
  if (!control.lead)
    return fmt::format("With {}, the same search reaches {}.", name,
                       death_rate_text(control.evaluation));
  const Estimate& lead = *control.lead;
  const char* behind = lead.high && *lead.high < 1 ? "worse" : "no better";
  return fmt::format("The heat did {} than {}: {}.", lead.low > 1 ? "better" : behind, name,
                     gain_text(lead));
}

std::string adapted_sentence(const Evaluation& adapted) {
  return fmt::format("The gain {} a player who adapts{}.",
                     adapted.is_clearly_deadlier ? "survives" : "does not survive",
                     adapted.gain ? ": " + gain_text(adapted.gain) : "");
}

std::string verdict_for(const Learning& learning, const Scenario& learned) {
  std::vector<std::string> sentences{gain_sentence(learning)};
  if (!learning.helped()) return sentences.front();
  for (const Control& control : learning.controls) sentences.push_back(control_sentence(control));
  if (learning.adapted_after) sentences.push_back(adapted_sentence(*learning.adapted_after));
  if (const std::string posting = posting_text(learned); !posting.empty())
    sentences.push_back(posting);
  return joined(sentences, " ");
}

std::vector<std::pair<std::string, const Evaluation*>> evaluations_of(const Learning& learning) {
  std::vector<std::pair<std::string, const Evaluation*>> evaluations{{"No heat", &learning.before},
                                                                     {"Learned", &learning.after}};
  for (const Control& control : learning.controls)
    evaluations.emplace_back("Control: " + lowered(title_of(control.name)), &control.evaluation);
  if (learning.adapted_before && learning.adapted_after) {
    evaluations.emplace_back("No heat, player adapts", &*learning.adapted_before);
    evaluations.emplace_back("Learned, player adapts", &*learning.adapted_after);
  }
  return evaluations;
}

html::Rows rows_of(const Learning& learning, bool has_goal) {
  html::Rows rows;
  for (const auto& [name, evaluation] : evaluations_of(learning)) {
    rows.push_back({name, phrase::with_interval(evaluation->metric(kDeathRate).estimate),
                    name.starts_with("No heat") ? "" : gain_text(evaluation->gain),
                    has_goal ? text_of(evaluation->metric("win_rate")).value : "-",
                    phrase::number(evaluation->metric("spawn_deaths").estimate.value)});
  }
  return rows;
}

Value gain_json(const std::optional<Estimate>& gain) { return gain ? json_of(*gain) : Value(); }

Value evaluation_json(const Evaluation& evaluation) {
  Value metrics = Value::object();
  for (const Metric& metric : evaluation.metrics)
    metrics.set(metric.name, json_of(metric.estimate));
  Value json = Value::object({{"gain", gain_json(evaluation.gain)}, {"metrics", metrics}});
  if (evaluation.rounds.empty()) return json;
  Value& rounds = json.set("rounds", Value::list());
  for (const Round& round : evaluation.rounds) {
    rounds.items().push_back(Value::object({{"round", round.number},
                                            {"changed", round.changed},
                                            {kDeathRate, json_of(round.deaths_per_minute)}}));
  }
  return json;
}

Value json_for(const Learning& learning, const Batch& batch, const std::string& verdict) {
  Value controls = Value::object();
  for (const Control& control : learning.controls)
    controls.set(control.name, evaluation_json(control.evaluation))
        .set("lead", gain_json(control.lead));
  Value adapted;
  if (learning.adapted_before && learning.adapted_after) {
    adapted = Value::object({{"before", evaluation_json(*learning.adapted_before)},
                             {"after", evaluation_json(*learning.adapted_after)},
                             {"survives", learning.adapted_after->is_clearly_deadlier}});
  }
  return Value::object({{"format", kFormat},
                        {"engine", kEngine},
                        {"seed", batch.seed},
                        {"episodes", batch.episodes},
                        {"verdict", verdict},
                        {"helped", learning.helped()},
                        {"gain", gain_json(learning.after.gain)},
                        {"digest", digest_text(learning.digest)},
                        {"before", evaluation_json(learning.before)},
                        {"after", evaluation_json(learning.after)},
                        {"controls", controls},
                        {"adapted", adapted},
                        {"alternated", learning.alternated},
                        {"episodes_played", learning.episodes_played},
                        {"ticks_played", learning.ticks_played}});
}

// Episodes end sooner once the enemies have learned, so counts are for each minute of play.
std::vector<Heatmap> maps_of(const Learning& learning) {
  std::vector<Heatmap> maps;
  const auto add = [&](const Heatmap& base, Counts Heat::* counts, Counts Heat::* presence,
                       bool is_time) {
    for (const auto& [when, heat] :
         {std::pair{"after", &learning.heat_after}, std::pair{"before", &learning.heat_before}}) {
      const auto ticks =
          static_cast<double>(std::reduce(heat->player_ticks.begin(), heat->player_ticks.end()));
      Heatmap& map = maps.emplace_back(base);
      map.id += fmt::format("-{}", when);
      map.is_before = heat == &learning.heat_before;
      map.title =
          fmt::format("{}: {}", when == std::string_view("after") ? "After" : "Before", base.title);
      map.surface = surface_of(heat->*counts, heat->*presence,
                               kSecondsPerMinute * (is_time ? 1 : heat->tick_rate) / ticks);
    }
    share_scale(std::span(maps).last(2));
  };
  add({"deaths", "the player's deaths", "Deaths in a minute of play", "never visited",
       "It counts deaths, so a busy place can outnumber a deadly one."},
      &Heat::player_deaths, &Heat::player_ticks, false);
  add({"enemies", "the enemies' time", "Enemies' seconds in a minute of play", "no enemy came",
       "Over all episodes and all enemies."},
      &Heat::enemy_ticks, &Heat::enemy_ticks, true);
  add({"traffic", "the player's time", "Seconds in a minute of play", "never visited",
       "Posts are chosen from this, without the ground near the start."},
      &Heat::player_ticks, &Heat::player_ticks, true);
  return maps;
}

std::string curve_of(const Learning& learning, Page& page) {
  std::vector<Series> lines;
  const auto add = [&](std::string_view search, const Evaluation& evaluation) {
    Series& line = lines.emplace_back(Series{title_of(search)});
    for (const Round& round : evaluation.rounds)
      line.points.emplace_back(round.number, round.deaths_per_minute);
  };
  add("heat", learning.after);
  for (const Control& control : learning.controls) add(control.name, control.evaluation);
  return page.add_lines(lines, "Round", "The player's deaths a minute", std::nullopt) +
         html::note(
             fmt::format("Each point is a short run on seeds of its own{}. A round's changes are "
                         "kept only if they help on seeds that did not choose them.",
                         learning.alternated ? ", against the player as it adapts" : ""));
}

std::string gain_section(const Learning& learning, bool has_goal, Page& page) {
  Bars bars;
  for (const auto& [name, evaluation] : evaluations_of(learning))
    bars.emplace_back(name, evaluation->metric(kDeathRate).estimate);
  return page.add_bars(bars, "The player's deaths a minute") +
         html::table({{"Enemies"},
                      {"Deaths a minute", true},
                      {"Gain", true},
                      {"Wins", true},
                      {"Deaths just after spawning, in an episode", true}},
                     rows_of(learning, has_goal)) +
         html::note(
             "Brackets hold 95% intervals. A control is the same search with other heat: the same "
             "counts dealt at random over the ground, or traffic guessed from the shortest ways to "
             "the goal. A player who adapts goes around the places where it died against those "
             "enemies.");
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

std::string round_text(std::string_view search, const Round& round) {
  const char* outcome = round.changed ? ", changes kept" : ", no gain";
  return fmt::format("{}, round {}: {} deaths a minute{}", title_of(search), round.number,
                     phrase::number(round.deaths_per_minute.value),
                     round.number == 0 ? "" : outcome);
}

Report learning_report(const LoadedScenario& loaded, const Learning& learning, const Batch& batch) {
  Scenario learned = copy_of(loaded);
  learned.learned_policy = std::make_shared<const LearnedPolicy>(learning.learned_policy);
  const bool has_goal = !learned.goal.empty();
  Report report{verdict_for(learning, learned)};
  report.json = json_for(learning, batch, report.verdict);
  const auto line = [](const std::vector<std::string>& row) {
    return fmt::format("  {:<25}{:<24}{:<30}{:>6}\n", row[0], row[1], row[2], row[3]);
  };
  report.table = line({"", "deaths a minute", "gain", "wins"});
  for (const std::vector<std::string>& row : rows_of(learning, has_goal)) report.table += line(row);

  LevelInfo level_info = level_info_of(loaded.scenario, loaded.objects);
  level_info.remove_enemy_landmarks();
  const std::vector<Mark> marks = marks_of(learned);
  const std::vector<Heatmap> maps = maps_of(learning);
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
