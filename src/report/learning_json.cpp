#include "report/learning_json.h"

#include "files/json/json.h"
#include "files/json/settings.h"
#include "report/metric_text.h"
#include "store/summary.h"

namespace peril {
namespace {

Value gain_json(const std::optional<Estimate>& gain) { return gain ? json_of(*gain) : Value(); }

Value evaluation_json(const Evaluation& evaluation) {
  Value json = Value::object(
      {{"gain", gain_json(evaluation.gain)}, {"metrics", json_of(evaluation.metrics)}});
  if (evaluation.rounds.empty()) return json;
  Value& rounds = json.set("rounds", Value::list());
  for (const Round& round : evaluation.rounds) {
    Value& entry = rounds.items().emplace_back(
        Value::object({{"round", round.number}, {"changed", round.changed}}));
    for (const char* name : {kGainMetric, "deaths_per_minute", "win_rate"})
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

}  // namespace

Value learning_json(const Learning& learning, const Batch& batch, const std::string& verdict,
                    const EditedFiles& copy) {
  Value controls = Value::object();
  for (const Control& control : learning.controls)
    controls.set(control.name, evaluation_json(control.evaluation))
        .set("lead", gain_json(control.lead));
  Value adapted = player_json(learning.adapted);
  if (learning.adapted) adapted.set("survives", learning.survives_adaptation);
  const Value target =
      learning.target ? target_json(*learning.target, !learning.misses_target()) : Value();
  return Value::object({{"format", kFormat},
                        {"engine", kEngine},
                        {"seed", batch.seed},
                        {"episodes", batch.episodes},
                        {"verdict", verdict},
                        {"helped", learning.helped},
                        {"gain", gain_json(learning.after.gain)},
                        {"gain_of", kGainMetric},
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

}  // namespace peril
