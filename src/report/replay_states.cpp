#include "report/replay_states.h"

#include <algorithm>
#include <set>

#include "chart/node_def.h"
#include "sim/appearance.h"

namespace peril {
namespace {

// Returns the range and the width of each look that the chart takes while it is in that state.
Value cones_in(const Chart& chart, const State& state) {
  std::set<std::pair<Fixed, Angle>> cones;
  const auto add = [&](const Call& call) {
    if (!call.node->has(NodeDef::kLooks)) return;
    const Argument& range = call.arguments[0];
    const Argument& width = call.arguments[1];
    if (range.variable == kNoVariable && width.variable == kNoVariable)
      cones.emplace(range.value, width.value);
  };
  for_each_call(chart.always, add);
  for_each_call(state.rules, add);
  Value list = Value::list();
  for (const auto& [range, width] : cones)
    list.items().push_back(Value::list({to_pixels(range), 1.0 * width / kDegree}));
  return list;
}

}  // namespace

int ReplayStates::add(const std::string& name, Value cones, Fixed reach) {
  states_.push_back(
      Value::object({{"name", name}, {"cones", std::move(cones)}, {"reach", to_pixels(reach)}}));
  return static_cast<int>(states_.size()) - 1;
}

ReplayStates::Entry ReplayStates::of_enemy(int archetype, StringId state) {
  const auto [entry, is_new] = enemy_states_.try_emplace({archetype, state});
  if (!is_new) return entry->second;
  const Chart& chart = scenario_->archetypes[archetype].program->chart();
  // A sleeping enemy is in none of its chart's states, and sees nothing.
  const auto in_chart = std::ranges::find(chart.states, state, &State::name_id);
  Value cones = in_chart == chart.states.end() ? Value::list() : cones_in(chart, *in_chart);
  Appearance::WindUp wind_up;
  for (const Appearance::WindUp& candidate : appearance_of(chart).wind_ups) {
    if (candidate.state == state && state != kNoString) wind_up = candidate;
  }
  return entry->second = {add(scenario_->text(state), std::move(cones), wind_up.reach),
                          wind_up.ticks};
}

ReplayStates::Entry ReplayStates::of_player(const std::string& intent) {
  const auto [entry, is_new] = player_states_.try_emplace(intent);
  if (is_new) entry->second.number = add(intent, Value::list(), 0);
  return entry->second;
}

}  // namespace peril
