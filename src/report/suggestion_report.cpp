#include "report/suggestion_report.h"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

#include "core/text.h"
#include "files/encoding.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "report/edit_picture.h"
#include "report/html.h"
#include "report/metric_text.h"
#include "store/summary.h"

namespace peril {
namespace {

std::string parts_text(const Suggestion& suggestion, bool only_outside_level = false) {
  std::vector<std::string> texts;
  for (const Suggestion::Part& part : suggestion.parts) {
    if (!only_outside_level || !part.is_in_level) texts.push_back(part.text);
  }
  if (texts.size() > 2) texts.back().insert(0, "and ");
  return joined(texts, texts.size() > 2 ? "; " : ", and ");
}

std::string sentence_of(const Suggestion& suggestion) {
  std::string text = parts_text(suggestion) + '.';
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

const Metric& measured_metric(const Suggestion& suggestion) {
  return suggestion.metrics[index_named(suggestion.metrics, suggestion.effect.metric.name)];
}

std::string amount_text(const MetricChange& change) {
  const ChangeText text = text_of(change);
  return fmt::format("{} ({})", text.change, text.interval);
}

std::string spawn_text(const Suggestions& found, const Suggestion& suggestion) {
  const auto in = [](const std::vector<Metric>& metrics) {
    return metrics[index_named(metrics, "spawn_deaths")].estimate;
  };
  const Estimate before = in(found.metrics);
  const Estimate after = in(suggestion.metrics);
  if (after.low <= before.high.value_or(after.low)) return "";
  return fmt::format(" Deaths just after spawning rise from {} to {} in a try.",
                     significant(before.value, 2), significant(after.value, 2));
}

std::string effect_text(const Suggestions& found, const Suggestion& suggestion) {
  const MetricTarget& target = found.target;
  return fmt::format("The {} goes from {} to {}, a change of {}.{}{}", target.words(),
                     target.text_of(found.before),
                     text_of(measured_metric(suggestion)).with_interval(),
                     amount_text(suggestion.effect),
                     target.is_met_by(suggestion.effect.after) ? "" : " That misses the target.",
                     spawn_text(found, suggestion));
}

std::string unheld_text(const Suggestion& suggestion) {
  if (!suggestion.worth_of_scenario) return "";
  if (std::ranges::none_of(suggestion.parts, &Suggestion::Part::is_in_level))
    return "The level's file cannot hold this edit, so it is made in the scenario.";
  return fmt::format(
      "The level's file cannot hold all of this. The scenario has the rest, which is to {}, and is "
      "worth {}.",
      parts_text(suggestion, true), amount_text(*suggestion.worth_of_scenario));
}

std::string suggestions_verdict(const Suggestions& found) {
  const MetricTarget& target = found.target;
  const std::string now = fmt::format("The {} is {}", target.words(), target.text_of(found.before));
  const std::string aim = target.text_of(target.value);
  if (found.best.empty() && found.meets_target())
    return fmt::format("{}, which already meets the target of {}. No edit is needed.", now, aim);
  if (found.best.empty()) {
    return fmt::format(
        "No small edit will do. {}, and {} clearly brought it nearer to {} and left the level "
        "winnable.{}",
        now,
        found.ideas_tried == 0
            ? "no edit that is unlocked could have"
            : fmt::format("none of the {} tried",
                          counted(static_cast<std::int64_t>(found.ideas_tried), "idea")),
        aim,
        found.is_harmless && !target.is_easier_than(found.before)
            ? " Nothing in the level hurts the player yet. Put an enemy, a hazard or a pit in its "
              "way, and `suggest` can move, copy or tune that."
            : "");
  }
  const Suggestion& first = found.best.front();
  const std::string reached = target.text_of(first.effect.after);
  if (found.meets_target())
    return fmt::format("{}. To bring it to {}, {}. That gives {}.", now, aim, parts_text(first),
                       reached);
  return fmt::format("No small edit will do. {}, and the nearest that any came to {} is {}: {}.",
                     now, aim, reached, parts_text(first));
}

Value suggestion_json(const Suggestions& found, const Suggestion& suggestion,
                      const EditedFiles& copy) {
  Value edits = Value::list();
  for (const Suggestion::Part& part : suggestion.parts) {
    Value areas = Value::list();
    for (const auto& [low, high] : part.areas) {
      areas.items().push_back(Value::list({to_pixels(low.x), to_pixels(low.y),
                                           to_pixels(high.x - low.x), to_pixels(high.y - low.y)}));
    }
    edits.items().push_back(Value::object({{"kind", part.kind},
                                           {"text", part.text},
                                           {"areas", areas},
                                           {"in_level", part.is_in_level}}));
  }
  const std::optional<MetricChange>& worth = suggestion.worth_of_scenario;
  return Value::object(
      {{"text", sentence_of(suggestion)},
       {"scenario", copy.scenario.generic_string()},
       {"level", copy.level.empty() ? Value() : Value(copy.level.generic_string())},
       {"meets_target", found.target.is_met_by(suggestion.effect.after)},
       {"result", json_of(measured_metric(suggestion).estimate)},
       {"effect", json_of(suggestion.effect.metric.estimate)},
       {"size", std::round(suggestion.size * 10) / 10},
       {"edits", edits},
       {"scenario_changes", suggestion.scenario_changes},
       {"worth_of_scenario", worth ? json_of(worth->metric.estimate) : Value()},
       {"metrics", json_of(suggestion.metrics)}});
}

std::string png_markup(const std::string& png, std::string_view description) {
  return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", html::escaped(description),
                     to_base64(png));
}

std::string taking_markup(const Suggestion& suggestion, const EditedFiles& copy) {
  std::string markup;
  if (!copy.level.empty()) {
    markup += html::paragraph(fmt::format(
        "To take it, put {} in the place of your own {}. Nothing else in that file has changed.",
        copy.level.generic_string(), copy.level.filename().string()));
  } else if (std::ranges::any_of(suggestion.parts, &Suggestion::Part::is_in_level)) {
    markup += html::paragraph(
        fmt::format("To take it, copy the map's rows from {}.", copy.scenario.generic_string()));
  }
  if (!suggestion.scenario_changes.members().empty()) {
    markup +=
        html::paragraph(joined({unheld_text(suggestion), "Add this to your scenario:"}, " ")) +
        html::command(one_line_json(suggestion.scenario_changes));
  }
  return markup + html::paragraph("In this folder, this plays the edited level in full:") +
         html::command("peril run " + copy.scenario.generic_string());
}

std::string terminal_text(const Suggestions& found, const SuggestionOutput& output) {
  std::string text;
  for (std::size_t i = 0; i < found.best.size(); ++i) {
    const Suggestion& suggestion = found.best[i];
    const EditedFiles& copy = output.copies[i];
    const std::string unheld = unheld_text(suggestion);
    const std::string lines =
        wrapped_text(fmt::format("{} {}{}{}", sentence_of(suggestion),
                                 effect_text(found, suggestion), unheld.empty() ? "" : " ", unheld),
                     "   ");
    text += fmt::format("{}{}. {}\n", i == 0 ? "" : "\n", i + 1, trimmed(lines));
    if (!copy.level.empty())
      text += fmt::format("   Level: {}\n", (output.folder / copy.level).string());
    if (!suggestion.scenario_changes.members().empty())
      text +=
          fmt::format("   Add to your scenario: {}\n", one_line_json(suggestion.scenario_changes));
    text += fmt::format("   Scenario: {}\n", (output.folder / copy.scenario).string());
  }
  return text;
}

std::string overview_markup(const Suggestions& found, Page& page) {
  const MetricTarget& target = found.target;
  const double factor = display_factor(target.metric);
  Bars bars;
  if (const int index = index_named(found.metrics, target.metric.name); index >= 0)
    bars.emplace_back("As it is", found.metrics[index].estimate.times(factor));
  for (std::size_t i = 0; i < found.best.size(); ++i)
    bars.emplace_back(fmt::format("Suggestion {}", i + 1),
                      measured_metric(found.best[i]).estimate.times(factor));
  return page.add_bars(
      bars, fmt::format("The {}; the target is {}", target.words(), target.text_of(target.value)),
      target.metric.is_share ? std::optional(factor) : std::nullopt);
}

}  // namespace

Report suggestion_report(const LoadedScenario& loaded, const Suggestions& found,
                         const SuggestionOutput& output) {
  const MetricTarget& target = found.target;
  Report report{suggestions_verdict(found)};
  report.table = terminal_text(found, output);
  Page page{"suggestions", loaded.scenario.name};
  page.set_header(
      fmt::format("Each suggestion is a choice of its own. All were measured on {} of seed "
                  "{}, which no search played. Brackets hold 95% intervals.",
                  counted(output.batch.episodes, "episode"), output.batch.seed),
      report.verdict, loaded.warnings);
  Value list = Value::list();
  for (std::size_t i = 0; i < found.best.size(); ++i) {
    const Suggestion& suggestion = found.best[i];
    const EditedFiles& copy = output.copies[i];
    Value& json = list.items().emplace_back(suggestion_json(found, suggestion, copy));
    if (!output.has_pictures) continue;
    std::vector<Box> areas;
    for (const Suggestion::Part& part : suggestion.parts)
      areas.insert(areas.end(), part.areas.begin(), part.areas.end());
    const auto title = [&](const char* when, double value) {
      return fmt::format("{}: {} {}", when, target.words(), target.text_of(value));
    };
    const auto [before, after] = draw_edit(
        {loaded.scenario, found.heat, title("Before", found.before)},
        {suggestion.edited.scenario, suggestion.heat, title("After", suggestion.effect.after)},
        areas);
    for (const auto& [name, png] : {std::pair{"before", &before}, {"after", &after}}) {
      const std::string file = (copy.scenario.parent_path() / name).generic_string() + ".png";
      report.files.push_back({file, *png});
      json.set(fmt::format("picture_{}", name), file);
    }
    page.body += html::section(fmt::format("{}. {}", i + 1, sentence_of(suggestion)),
                               html::paragraph(effect_text(found, suggestion)) +
                                   fmt::format(R"(<div class="pictures">{}{}</div>)",
                                               png_markup(before, "The level before the edit"),
                                               png_markup(after, "The level after the edit")) +
                                   taking_markup(suggestion, copy));
  }
  page.body += html::section("Side by side", overview_markup(found, page));
  report.files.push_back({kReportFile, page.html()});
  report.json = Value::object({{"format", kFormat},
                               {"engine", kEngine},
                               {"seed", output.batch.seed},
                               {"episodes", output.batch.episodes},
                               {"verdict", report.verdict},
                               {"target", target_json(target, found.meets_target())},
                               {"before", Value::object({{"metrics", json_of(found.metrics)}})},
                               {"suggestions", list},
                               {"episodes_played", found.episodes_played},
                               {"ticks_played", found.ticks_played}});
  return report;
}

}  // namespace peril
