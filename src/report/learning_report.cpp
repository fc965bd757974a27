#include "report/learning_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/phrase.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "report/html.h"
#include "report/map_data.h"
#include "report/metric_text.h"
#include "report/posts.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr const char* kDeathsInATry = "deaths_per_episode";
constexpr double kTriesOfAMap = 100;

std::string title_of(std::string_view search) {
  if (search == "heat") return "The heat";
  return search == "geometry" ? "Geometry alone" : "Shuffled heat";
}

std::string gain_text(const std::optional<Estimate>& gain) {
  if (!gain || !gain->high) return "-";
  return fmt::format("{:.2f} times ({:.2f} to {:.2f})", gain->value, gain->low, *gain->high);
}

std::string value_text(const Evaluation& evaluation, std::string_view name) {
  const Metric& metric = evaluation.metric(name);
  return metric.is_share ? phrase::percent(metric.estimate.value)
                         : phrase::number(metric.estimate.value);
}

std::string gain_sentence(const Learning& learning, bool has_goal) {
  const auto from_to = [&](std::string_view metric) {
    return fmt::format("from {} to {}", value_text(learning.before, metric),
                       value_text(learning.after, metric));
  };
  if (!learning.helped && learning.refused != Unfairness::none) {
    return fmt::format(
        "Learning found no fair gain. With the stronger changes that it tried, {}. The enemies "
        "are left as they were; --allow-unfair would keep such a change.",
        text_of(learning.refused));
  }
  if (!learning.helped) {
    return "Learning did not help: no change cost the player more than luck explains, so the "
           "enemies are left as they were.";
  }
  if (learning.after.metric(kDeathsInATry).estimate.value == 0)
    return fmt::format("The enemies learned: the damage in a try rises {}.",
                       from_to("damage_taken"));
  return fmt::format("The enemies learned: the player's deaths in a try go {}{}{}.",
                     from_to(kDeathsInATry),
                     learning.after.gain ? ", which is " + gain_text(learning.after.gain) : "",
                     has_goal ? ", and wins " + from_to("win_rate") : "");
}

std::string target_verdict(const Learning& learning, const MetricTarget& target, bool has_goal) {
  const std::string aim =
      fmt::format("{} for the {}", target.text_of(target.value), target.words());
  const std::string reached = target.text_of(learning.value_in(learning.after));
  if (!learning.misses_target()) {
    return learning.helped
               ? fmt::format("The target of {} is met, at {}. {}", aim, reached,
                             gain_sentence(learning, has_goal))
               : fmt::format(
                     "The level already meets the target of {}, at {}, so the enemies are "
                     "left as they were.",
                     aim, reached);
  }
  if (target.is_easier_than(learning.value_in(learning.before))) {
    return fmt::format(
        "Learning cannot reach {}: the level is at {} already, and learning never weakens the "
        "enemies. `peril suggest` can make a level easier.",
        aim, reached);
  }
  const bool was_held_back = learning.helped && learning.refused != Unfairness::none;
  return fmt::format(
      "Learning cannot reach {}: the nearest that it came is {}.{} {}", aim, reached,
      was_held_back ? fmt::format(" With a stronger change, {}.", text_of(learning.refused)) : "",
      gain_sentence(learning, has_goal));
}

std::string control_sentence(const Control& control) {
  const std::string name = lowered(title_of(control.name));
  if (!control.lead)
    return fmt::format("With {}, the same search reaches {} deaths in a try.", name,
                       value_text(control.evaluation, kDeathsInATry));
  const Estimate& lead = *control.lead;
  const char* behind = lead.high && *lead.high < 1 ? "worse" : "no better";
  return fmt::format("The heat did {} than {}: {}.", lead.low > 1 ? "better" : behind, name,
                     gain_text(lead));
}

std::string verdict_for(const Learning& learning, const Scenario& learned) {
  const bool has_goal = !learned.goal.empty();
  std::vector<std::string> sentences{learning.target
                                         ? target_verdict(learning, *learning.target, has_goal)
                                         : gain_sentence(learning, has_goal)};
  if (!learning.helped) return sentences.front();
  if (learning.expert) {
    sentences.push_back(fmt::format("An expert wins {} of the time.",
                                    value_text(learning.expert->after, "win_rate")));
  }
  if (learning.adapted) {
    sentences.push_back(fmt::format("The gain {} a player who adapts.", learning.survives_adaptation
                                                                            ? "survives"
                                                                            : "does not survive"));
  }
  for (const Control& control : learning.controls) sentences.push_back(control_sentence(control));
  if (const std::string posting = posting_text(learned); !posting.empty())
    sentences.push_back(posting);
  return joined(sentences, " ");
}

// The copy is judged by the target's metric, or else by the wins, or else by the deaths.
std::string judging_metric(const Learning& learning, bool has_goal) {
  if (learning.target) return learning.target->metric.name;
  return has_goal ? "win_rate" : kDeathsInATry;
}

std::vector<std::string> copy_sentences(const MeasuredCopy& copy, const std::string& metric) {
  const WrittenBack& written = copy.written;
  std::string words = metric;
  std::ranges::replace(words, '_', ' ');
  std::vector<std::string> sentences{
      fmt::format("With no heat file, the copy of the level gives {1} for the {0}.", words,
                  value_text(copy.evaluation, metric))};
  if (copy.unfairness != Unfairness::none)
    sentences.push_back(fmt::format("The copy is not fair, since {}.", text_of(copy.unfairness)));
  const auto add = [&](const char* home, const std::vector<std::string>& parts,
                       const std::vector<MetricChange>& worth) {
    const MetricChange* change = change_named(worth, metric);
    if (parts.empty() || !change) return;
    const ChangeText text = text_of(*change);
    sentences.push_back(fmt::format("Only {} can hold {}. That is worth {} ({}).", home,
                                    joined(parts, ", and "), text.change, text.interval));
  };
  add("its scenario", written.in_scenario, copy.worth_of_scenario);
  add("the heat file", written.only_in_heat, copy.worth_of_heat);
  if (const MetricChange* lost = change_named(copy.worth_of_heat, metric);
      lost && lost->is_clear() && !written.only_in_heat.empty())
    sentences.emplace_back("With --candidates posts, the enemies learn only what a copy can hold.");
  return sentences;
}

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
    rows.push_back({"Control: " + lowered(title_of(control.name)), &control.evaluation});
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
    rows.push_back({name, phrase::with_interval(evaluation->metric(kDeathsInATry).estimate),
                    has_gain ? gain_text(evaluation->gain) : "",
                    has_goal ? value_text(*evaluation, "win_rate") : "-",
                    value_text(*evaluation, "spawn_deaths")});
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
    Value& entry = rounds.items().emplace_back(
        Value::object({{"round", round.number}, {"changed", round.changed}}));
    for (const char* name : {kDeathsInATry, "deaths_per_minute", "win_rate"})
      entry.set(name, json_of(round.metrics[index_named(round.metrics, name)].estimate));
  }
  return json;
}

Value player_json(const std::optional<BeforeAndAfter>& player) {
  if (!player) return {};
  return Value::object(
      {{"before", evaluation_json(player->before)}, {"after", evaluation_json(player->after)}});
}

Value copy_json(const MeasuredCopy& copy, const EditedFiles& files) {
  const auto part = [](const std::vector<std::string>& parts,
                       const std::vector<MetricChange>& worth) {
    Value changes = Value::object();
    for (const MetricChange& change : worth)
      changes.set(change.metric.name, json_of(change.metric.estimate));
    return Value::object({{"parts", Value::list_of(parts)}, {"worth", changes}});
  };
  Value json = evaluation_json(copy.evaluation);
  json.set("scenario", files.scenario.generic_string());
  json.set("level", files.level.empty() ? Value() : Value(files.level.generic_string()));
  json.set("is_fair", copy.unfairness == Unfairness::none);
  json.set("scenario_changes", copy.written.scenario_changes);
  json.set("in_level", Value::list_of(copy.written.in_level));
  json.set("in_scenario", part(copy.written.in_scenario, copy.worth_of_scenario));
  json.set("only_in_heat", part(copy.written.only_in_heat, copy.worth_of_heat));
  json.set("level_alone", copy.level_alone ? evaluation_json(*copy.level_alone) : Value());
  return json;
}

Value json_for(const Learning& learning, const Batch& batch, const std::string& verdict,
               const EditedFiles& copy) {
  Value controls = Value::object();
  for (const Control& control : learning.controls)
    controls.set(control.name, evaluation_json(control.evaluation))
        .set("lead", gain_json(control.lead));
  Value adapted = player_json(learning.adapted);
  if (learning.adapted) adapted.set("survives", learning.survives_adaptation);
  Value target;
  if (learning.target) {
    target = Value::object({{"metric", learning.target->metric.name},
                            {"value", learning.target->value},
                            {"tolerance", learning.target->tolerance()},
                            {"met", !learning.misses_target()}});
  }
  return Value::object({{"format", kFormat},
                        {"engine", kEngine},
                        {"seed", batch.seed},
                        {"episodes", batch.episodes},
                        {"verdict", verdict},
                        {"helped", learning.helped},
                        {"gain", gain_json(learning.after.gain)},
                        {"gain_of", kDeathsInATry},
                        {"target", target},
                        {"had_to_be_fair", learning.had_to_be_fair},
                        {"digest", digest_text(learning.digest)},
                        {"before", evaluation_json(learning.before)},
                        {"after", evaluation_json(learning.after)},
                        {"copy", learning.copy ? copy_json(*learning.copy, copy) : Value()},
                        {"controls", controls},
                        {"expert", player_json(learning.expert)},
                        {"adapted", adapted},
                        {"alternated", learning.alternated},
                        {"episodes_played", learning.episodes_played},
                        {"ticks_played", learning.ticks_played}});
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
    Series& line = lines.emplace_back(Series{title_of(search)});
    for (const Round& round : evaluation.rounds)
      line.points.emplace_back(round.number,
                               round.metrics[index_named(round.metrics, kDeathsInATry)].estimate);
  };
  add("heat", learning.after);
  for (const Control& control : learning.controls) add(control.name, control.evaluation);
  return page.add_lines(lines, "Round", "The player's deaths in a try", std::nullopt) +
         html::note(
             "Each point is a short run. A round's changes are kept only if they help on seeds "
             "that "
             "did not choose them.");
}

std::string gain_section(const Learning& learning, bool has_goal, Page& page) {
  Bars bars;
  for (const auto& [name, evaluation, has_gain] : evaluations_of(learning))
    bars.emplace_back(name, evaluation->metric(kDeathsInATry).estimate);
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
                                    "holds {}, and nothing else in it "
                                    "has changed.",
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
  Report report{verdict_for(learning, learned)};
  report.json = json_for(learning, batch, report.verdict, copy);
  const auto line = [](const std::vector<std::string>& row) {
    return fmt::format("  {:<25}{:<24}{:<30}{:>6}\n", row[0], row[1], row[2], row[3]);
  };
  report.table = line({"", "deaths in a try", "gain", "wins"});
  for (const std::vector<std::string>& row : rows_of(learning, has_goal)) report.table += line(row);
  const std::string of_copy =
      learning.copy
          ? joined(copy_sentences(*learning.copy, judging_metric(learning, has_goal)), " ")
          : "";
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
