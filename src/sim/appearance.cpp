#include "sim/appearance.h"

#include "chart/node_def.h"

namespace peril {
namespace {

std::optional<std::int32_t> constant(const Call& call, std::size_t index) {
  const Argument& argument = call.arguments[index];
  return argument.variable == kNoVariable ? std::optional(argument.value) : std::nullopt;
}

// Returns the steps' own attack, or nothing if they make none.
std::optional<Appearance::WindUp> attack_in(const Steps& steps) {
  std::optional<Appearance::WindUp> attack;
  for_each_call(steps, [&](const Call& call) {
    if (!call.node->has(NodeDef::kShoots) && !call.node->has(NodeDef::kStrikes)) return;
    attack = attack.value_or(Appearance::WindUp{});
    const Fixed first = constant(call, 0).value_or(0);
    if (call.node->has(NodeDef::kStrikes)) attack->reach = std::max(attack->reach, first);
    if (call.node->has(NodeDef::kSpawns)) attack->shot_speed = first;
  });
  return attack;
}

std::optional<Tick> wait_of(const Condition& condition) {
  std::optional<Tick> ticks;
  for_each_sense(condition, [&](const Call& call) {
    if (call.node->has(NodeDef::kCountsTime) && call.node->name == "after")
      ticks = constant(call, 0);
  });
  return ticks;
}

void read_rule(const Chart& chart, const State& state, const Step& rule, Appearance& appearance) {
  const std::optional<Tick> wait = wait_of(rule.condition);
  std::optional<Appearance::WindUp> attack = attack_in(wait ? rule.then : Steps{rule});
  for (const Exit& exit : rule.exits) {
    if (wait && !attack) attack = attack_in(chart.states[exit.state].enter);
  }
  if (!attack) return;
  if (wait) {
    appearance.wind_ups.push_back({state.name_id, *wait, attack->reach, attack->shot_speed});
    return;
  }
  // An attack that follows from being seen is shown by the cone.
  bool needs_sight = false;
  for_each_sense(rule.condition,
                 [&](const Call& call) { needs_sight |= call.node->has(NodeDef::kLooks); });
  if (attack->reach == 0) appearance.fires_at_once = true;
  if (!needs_sight) appearance.reach = std::max(appearance.reach, attack->reach);
}

}  // namespace

Appearance appearance_of(const Chart& chart) {
  Appearance appearance;
  for_each_call(chart, [&](const Call& call) {
    if (!call.node->has(NodeDef::kLooks)) return;
    const Fixed range = constant(call, 0).value_or(0);
    const Angle width = constant(call, 1).value_or(kFullTurn);
    if (width < kFullTurn && (!appearance.cone || range > appearance.cone->range))
      appearance.cone = {range, heading_of(std::max(1, width / 2))};
  });
  for (const Step& rule : chart.always) read_rule(chart, {}, rule, appearance);
  for (const State& state : chart.states) {
    for (const Step& rule : state.rules) read_rule(chart, state, rule, appearance);
  }
  return appearance;
}

}  // namespace peril
