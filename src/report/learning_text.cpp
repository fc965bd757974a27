#include "report/learning_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/phrase.h"
#include "core/text.h"
#include "report/metric_text.h"
#include "report/posts.h"

namespace peril {
namespace {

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
  if (learning.after.metric(kGainMetric).estimate.value == 0)
    return fmt::format("The enemies learned: the damage in a try rises {}.",
                       from_to("damage_taken"));
  return fmt::format("The enemies learned: the player's deaths in a try go {}{}{}.",
                     from_to(kGainMetric),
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
  const std::string name = lowered(search_title(control.name));
  if (!control.lead)
    return fmt::format("With {}, the same search reaches {} deaths in a try.", name,
                       value_text(control.evaluation, kGainMetric));
  const Estimate& lead = *control.lead;
  const char* behind = lead.high && *lead.high < 1 ? "worse" : "no better";
  return fmt::format("The heat did {} than {}: {}.", lead.low > 1 ? "better" : behind, name,
                     gain_text(lead));
}

// The copy is judged by the target's metric, or else by the wins, or else by the deaths.
std::string judging_metric(const Learning& learning, bool has_goal) {
  if (learning.target) return learning.target->metric.name;
  return has_goal ? "win_rate" : kGainMetric;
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

}  // namespace

std::string search_title(std::string_view search) {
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

std::string learning_verdict(const Learning& learning, const Scenario& learned) {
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

std::string copy_verdict(const Learning& learning, bool has_goal) {
  if (!learning.copy) return "";
  return joined(copy_sentences(*learning.copy, judging_metric(learning, has_goal)), " ");
}

}  // namespace peril
