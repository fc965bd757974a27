#include "store/summary.h"

#include <fmt/core.h>

#include <charconv>

#include "analysis/behaviour.h"
#include "analysis/metrics.h"
#include "core/text.h"
#include "files/json/settings.h"

namespace peril {
namespace {

constexpr int kDigitsKept = 8;

// Sorts by name, so that the output does not depend on the order in which strings were interned.
Value by_string(const Counts& counts, const Scenario& scenario) {
  Value object = Value::object();
  for (StringId id = kNoString + 1; id < std::ssize(counts); ++id) {
    if (counts[id] > 0) object.members().push_back({scenario.text(id), counts[id]});
  }
  std::ranges::sort(object.members(), {}, &Member::name);
  return object;
}

Value by_measure(const Measures& measures, std::size_t known) {
  Value object = Value::object();
  for (std::size_t i = 0; i < known; ++i) object.set(kMeasureNames[i], measures.values[i]);
  return object;
}

Value personas_of(const Scenario& scenario, const Tally& tally) {
  Value object = Value::object();
  for (const auto& [name, episodes, metrics] : metrics_by_persona(scenario, tally))
    object.set(name, Value::object({{"episodes", episodes}, {"metrics", json_of(metrics)}}));
  return object;
}

Value states_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [kind, brain, state, entries, ticks] :
       state_counts(scenario, tally.state_stats)) {
    list.items().push_back(Value::object({{"kind", kind},
                                          {"brain", brain},
                                          {"state", state},
                                          {"entries", entries},
                                          {"ticks", ticks}}));
  }
  return list;
}

Value kills_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [of_player, kind, state, cause, count] : kill_counts(scenario, tally)) {
    list.items().push_back(Value::object({{"victim", of_player ? "player" : "enemy"},
                                          {"killer_kind", kind},
                                          {"killer_state", state},
                                          {"cause", cause},
                                          {"count", count}}));
  }
  return list;
}

Value faults_of(const Scenario& scenario, const Tally& tally) {
  Value list = Value::list();
  for (const auto& [fault, record] : faults_of(tally.state_stats)) {
    list.items().push_back(Value::object({{"fault", kFaultNames[static_cast<std::size_t>(fault)]},
                                          {"episodes", record.episodes},
                                          {"actor", scenario.text(record.actor)},
                                          {"episode", record.episode},
                                          {"tick", record.tick},
                                          {"state", scenario.text(record.state)},
                                          {"x", to_pixels(record.position.x)},
                                          {"y", to_pixels(record.position.y)}}));
  }
  return list;
}

std::int64_t count_in(const Value& object, std::string_view name) {
  const Value& value = member(object, name);
  if (value.integer() < 0) value.fail_expecting("0 or more");
  return value.integer();
}

Measures measures_from(const Value& object, std::size_t known) {
  Measures measures;
  for (std::size_t i = 0; i < known; ++i) measures.values[i] = count_in(object, kMeasureNames[i]);
  return measures;
}

// Archetypes of one kind and brain are stored as one row, so the first of them takes the counts.
void read_states(const Value& states, const Scenario& scenario, StateStats& state_stats) {
  std::map<std::array<std::string, 3>, std::size_t> counters;
  for (const Archetype& archetype : scenario.archetypes) {
    std::size_t counter = archetype.first_counter;
    for (const State& state : archetype.program->chart().states)
      counters.try_emplace(
          {scenario.text(archetype.def.kind), scenario.text(archetype.def.brain), state.name},
          counter++);
  }
  for (const Value& row : states.items()) {
    const auto found = counters.find(
        {member(row, "kind").text(), member(row, "brain").text(), member(row, "state").text()});
    if (found == counters.end()) continue;
    state_stats.entries[found->second] = count_in(row, "entries");
    state_stats.ticks[found->second] = count_in(row, "ticks");
  }
}

void read_fault(const Value& row, Scenario& scenario, StateStats& state_stats) {
  StringTable& strings = scenario.world_def.strings;
  const std::vector<std::string_view> parts = split(member(row, "actor").text(), '/');
  ActorId actor{strings.add(parts.front())};
  for (std::size_t i = 1; i < parts.size() && i <= actor.numbers.size(); ++i)
    actor.numbers[i - 1] = rounded(parse_number(parts[i]).value_or(0));
  const auto enemy = std::ranges::find(scenario.enemies, actor.name, &Enemy::name);
  const auto slot =
      enemy == scenario.enemies.end() ? kPlayer : enemy - scenario.enemies.begin() + 1;
  const auto* fault = std::ranges::find(kFaultNames, member(row, "fault").text());
  if (fault == kFaultNames.end()) row.fail("it is no known fault");
  state_stats.faults[slot][fault - kFaultNames.begin()] = {
      count_in(row, "episodes"),
      count_in(row, "episode"),
      static_cast<Tick>(count_in(row, "tick")),
      actor,
      strings.add(member(row, "state").text()),
      row.with_error_location(
          [&] { return to_vec({member(row, "x").number(), member(row, "y").number()}); })};
}

void read_damage(const Value& object, const StringTable& strings, Counts& damage) {
  for (const Member& entry : object.members())
    damage[strings.find(entry.name)] += entry.value.integer();
}

}  // namespace

Value sums_of(const Moments& moments) {
  Value products = Value::object();
  for (std::size_t i = 0; i < moments.known; ++i)
    products.set(kMeasureNames[i], by_measure(moments.products[i], moments.known));
  return Value::object({{"episodes", moments.episodes},
                        {"sums", by_measure(moments.sums, moments.known)},
                        {"products", products},
                        {"steps", Value::list_of(moments.steps)}});
}

Value json_of(double number) {
  return parse_number(significant(number, kDigitsKept)).value_or(number);
}

Value json_of(const Estimate& estimate) {
  const auto& [value, low, high] = estimate;
  return Value::object({{"value", json_of(value)},
                        {"low", json_of(low)},
                        {"high", high ? json_of(*high) : Value()}});
}

Value json_of(const std::vector<Metric>& metrics) {
  Value object = Value::object();
  for (const Metric& metric : metrics) object.set(metric.name, json_of(metric.estimate));
  return object;
}

Estimate estimate_in(const Value& json) {
  Estimate estimate{member(json, "value").number(), member(json, "low").number()};
  if (!json["high"].is_null()) estimate.high = json["high"].number();
  return estimate;
}

std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

Value summary_of(const Scenario& scenario, const Tally& tally, std::uint64_t seed) {
  const Measures& sums = tally.moments.sums;
  Value goal = Value::list();
  for (const GoalStep& step : scenario.goal) goal.items().emplace_back(step.text);
  return Value::object({
      {"format", kFormat},
      {"engine", kEngine},
      {"seed", seed},
      {"episodes", tally.moments.episodes},
      {"ticks", sums[Measure::ticks]},
      {"digest", digest_text(tally.digest)},
      {"outcomes", Value::object({{"win", sums[Measure::won]},
                                  {"loss", sums[Measure::lost]},
                                  {"timeout", sums[Measure::timed_out]}})},
      {"metrics", json_of(metrics_of(scenario, tally.moments))},
      {"goal", goal},
      {"personas", personas_of(scenario, tally)},
      {"kills", kills_of(scenario, tally)},
      {"states", states_of(scenario, tally)},
      {"faults", faults_of(scenario, tally)},
  });
}

Value tallies_of(const Scenario& scenario, const Tally& tally) {
  Value tallies = sums_of(tally.moments);
  tallies.members().insert(tallies.members().begin(), {"format", kFormat});
  tallies.set("damage_by_source", by_string(tally.damage.by_source, scenario));
  tallies.set("damage_by_cause", by_string(tally.damage.by_cause, scenario));
  if (tally.obstacles) tallies.set("has_tries", true);
  Value& personas = tallies.set("personas", Value::object());
  for (std::size_t i = 0; i < tally.personas.size(); ++i)
    personas.set(scenario.player.personas()[i].name, sums_of(tally.personas[i]));
  return tallies;
}

std::uint64_t parse_digest(std::string_view text) {
  std::uint64_t digest = 0;
  std::from_chars(text.data(), text.data() + text.size(), digest, 16);
  return digest;
}

const Value& member(const Value& object, std::string_view name) {
  if (object[name].is_null()) object.fail("it has no " + in_quotes(name));
  return object[name];
}

void read_moments(const Value& object, Moments& moments) {
  moments.episodes = count_in(object, "episodes");
  const Value& sums = member(object, "sums");
  moments.known = sums[kMeasureNames.back()].is_null() ? kFirstMeasures : kMeasures;
  moments.sums = measures_from(sums, moments.known);
  for (std::size_t i = 0; i < moments.known; ++i)
    moments.products[i] =
        measures_from(member(member(object, "products"), kMeasureNames[i]), moments.known);
  const Value& steps = member(object, "steps");
  if (steps.items().size() != moments.steps.size())
    steps.fail("the goal has another number of steps");
  for (std::size_t i = 0; i < moments.steps.size(); ++i)
    moments.steps[i] = steps.items()[i].integer();
}

Tally tally_from(const Value& summary, const Value& tallies, Scenario& scenario) {
  check_format(summary);
  check_format(tallies);
  Tally tally = empty_tally(scenario);
  read_moments(tallies, tally.moments);
  if (tally.moments.episodes == 0) tallies.fail("it has no episodes");
  for (std::size_t i = 0; i < tally.personas.size(); ++i)
    read_moments(member(member(tallies, "personas"), scenario.player.personas()[i].name),
                 tally.personas[i]);
  tally.obstacles.reset();
  if (!tallies["has_tries"].is_null()) tally.obstacles.emplace();
  StringTable& strings = scenario.world_def.strings;
  read_damage(member(tallies, "damage_by_source"), strings, tally.damage.by_source);
  read_damage(member(tallies, "damage_by_cause"), strings, tally.damage.by_cause);

  tally.digest = parse_digest(member(summary, "digest").text());
  read_states(member(summary, "states"), scenario, tally.state_stats);
  for (const Value& row : member(summary, "faults").items())
    read_fault(row, scenario, tally.state_stats);
  for (const Value& row : member(summary, "kills").items()) {
    const auto intern = [&](const char* name) { return strings.add(member(row, name).text()); };
    tally.kills[{member(row, "victim").text() == "player", intern("killer_kind"),
                 intern("killer_state"), intern("cause")}] = count_in(row, "count");
  }
  return tally;
}

}  // namespace peril
