#include "scenario/expect.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "analysis/gate/tolerance.h"
#include "core/text.h"
#include "files/json/settings.h"
#include "level/selector.h"
#include "scenario/fields.h"

namespace peril {
namespace {

// Whether the metric exists in some scenarios and not in others.
bool depends_on_scenario(std::string_view metric) {
  return metric == "stuck_rate" || metric == "stranded_rate" || metric == "spotted_rate" ||
         metric == "times_spotted" || matches_glob(metric, "step_*_rate");
}

std::set<std::string> causes_of(const Scenario& scenario) {
  const auto& builtin = scenario.world_def.causes;
  std::set<StringId> ids{builtin.contact, builtin.hazard, builtin.fall,  builtin.attack,
                         builtin.melee,   builtin.beam,   builtin.blast, builtin.shot,
                         builtin.stomp,   builtin.crush};
  for (const Attack& attack : scenario.player.abilities.attacks) ids.insert(attack.cause);
  for (const Archetype& archetype : scenario.archetypes) {
    for (const State& state : archetype.program->chart().states) ids.insert(state.cause);
    for_each_call(archetype.program->chart(), [&](const Call& call) {
      const int field = index_named(call.node->fields, "cause");
      if (field >= 0 && !call.arguments[field].is_absent) ids.insert(call.arguments[field].value);
    });
  }
  ids.erase(kNoString);
  std::set<std::string> names;
  for (const StringId id : ids) names.insert(scenario.text(id));
  return names;
}

std::optional<double> read_bound(const Value& value, const Metric& metric) {
  if (value.is_null()) return std::nullopt;
  const std::optional<Amount> amount =
      value.is_text() ? Amount::in(value.text(), metric) : Amount{value.number()};
  if (!amount || amount->is_relative || amount->size < 0)
    value.fail_expecting("a number of 0 or more");
  if (metric.is_share && amount->size > 1)
    value.fail(metric.name + R"( lies between 0 and 1; for 40%, write 0.4 or "40%")");
  return amount->size;
}

class ExpectationReader {
 public:
  ExpectationReader(const Member& entry, const Scenario& scenario)
      : entry_(&entry.value),
        keys_(entry.value, fields::expectation()),
        scenario_(&scenario),
        expected_{entry.name} {}

  std::optional<Expectation> read(Warnings& misses) {
    if (read_metric()) {
      read_range();
      check_scope();
      read_zone();
      read_enemy();
      read_cause();
      read_persona();
    }
    if (misses_.empty()) return expected_;
    if (!keys_["optional"].flag()) misses.push_back(misses_.front());
    return std::nullopt;
  }

 private:
  void miss(const Value& value, const std::string& cause) {
    misses_.push_back(fmt::format("{}: {}", value.where(), cause));
  }

  bool read_metric() {
    const Value& place = keys_.has("metric") ? keys_["metric"] : *entry_;
    const std::string name = keys_.has("metric") ? place.text() : expected_.name;
    const std::vector<Metric> metrics = expectable_metrics(*scenario_);
    const int index = index_named(metrics, name);
    if (index < 0) {
      const std::string cause = unknown("metric", name, names_of(metrics));
      if (!depends_on_scenario(name)) {
        place.fail(keys_.has("metric")
                       ? cause
                       : cause + "\n  an entry with a name of your own needs a \"metric\"");
      }
      miss(place, "this scenario has no metric " + in_quotes(name));
      return false;
    }
    expected_.metric = metrics[index];
    if (name == kEnemyStuckRate) expected_.fault = Fault::stuck;
    if (name == kEnemyQuietRate) expected_.fault = Fault::quiet;
    return true;
  }

  void read_range() {
    expected_.min = read_bound(keys_["min"], expected_.metric);
    expected_.max = read_bound(keys_["max"], expected_.metric);
    if (!expected_.min && !expected_.max) entry_->fail(R"(it needs a "min", a "max" or both)");
    if (expected_.min.value_or(0) > expected_.max.value_or(HUGE_VAL))
      entry_->fail(R"(its "min" is above its "max")");
  }

  void check_scope() const {
    const std::string& metric = expected_.metric.name;
    const auto allow = [&](const char* key, bool is_allowed) {
      if (is_allowed || !keys_.has(key)) return;
      keys_[key].fail(
          fmt::format("{} cannot be narrowed to one {}; deaths_per_episode, "
                      "deaths_per_minute, death_share, caught_rate, spawn_deaths, "
                      "enemies_killed, damage_taken, spotted_rate and times_spotted can",
                      metric, key));
    };
    const Formula& formula = expected_.metric.formula;
    const bool has_places = is_of_deaths(formula) || is_of_incidents(formula);
    if (keys_.has("cause") && is_of_incidents(formula) && formula.count != Measure::damage)
      keys_["cause"].fail("being spotted has no cause; narrow it by \"zone\" or \"enemy\"");
    allow("zone", has_places);
    allow("cause", has_places);
    allow("enemy", has_places || expected_.fault.has_value());
    allow("persona", !expected_.fault);
    if (metric == kDeathShare && !keys_.has("zone") && !keys_.has("enemy") && !keys_.has("cause"))
      entry_->fail(R"(death_share needs a "zone", an "enemy" or a "cause" to be the share of)");
  }

  void read_zone() {
    if (!keys_.has("zone")) return;
    const std::string& name = keys_["zone"].text();
    const std::vector<Zone>& zones = scenario_->world_def.zones;
    const int index = index_named(zones, name);
    if (index < 0) return miss(keys_["zone"], unknown("zone", name, names_of(zones)));
    expected_.zone = zones[index];
    expected_.scope += " in " + in_quotes(name);
  }

  void read_enemy() {
    const bool is_victim = expected_.metric.formula.count == Measure::kills;
    if (!keys_.has("enemy") && !is_victim) return;
    const std::string pattern = keys_.has("enemy") ? keys_["enemy"].text() : "*";
    const bool is_killer = !expected_.fault && !is_victim;
    std::set<std::string> known;
    expected_.enemy_filter.resize(scenario_->world_def.strings.size());
    const auto add_candidate = [&](StringId id, const std::string& name) {
      known.insert(entry_of(name));
      if (matches_glob(name, pattern) || matches_glob(entry_of(name), pattern))
        expected_.enemy_filter[id] = true;
    };
    for (const Enemy& enemy : scenario_->enemies) {
      const ActorDef& def = scenario_->archetypes[enemy.archetype].def;
      if (is_victim && def.team == scenario_->world_def.player) continue;
      add_candidate(enemy.name, scenario_->text(enemy.name));
      add_candidate(enemy.name, scenario_->text(def.kind));
    }
    for (const Archetype& archetype : scenario_->archetypes) {
      if (is_killer && archetype.is_spawned)
        add_candidate(archetype.def.kind, scenario_->text(archetype.def.kind));
    }
    for (const Prop& prop : scenario_->world_def.props) {
      if (is_killer && prop.type == Prop::Type::hazard)
        add_candidate(prop.entry, scenario_->text(prop.entry));
    }
    if (!keys_.has("enemy")) return;
    if (std::ranges::count(expected_.enemy_filter, true) == 0)
      miss(keys_["enemy"],
           unknown(is_victim ? "foe" : "enemy", pattern, {known.begin(), known.end()}));
    expected_.scope += (is_killer ? " by " : " of ") + in_quotes(pattern);
  }

  void read_cause() {
    if (!keys_.has("cause")) return;
    const std::string& name = keys_["cause"].text();
    const std::set<std::string> known = causes_of(*scenario_);
    expected_.cause = scenario_->world_def.strings.find(name);
    if (!known.contains(name))
      miss(keys_["cause"], unknown("cause", name, {known.begin(), known.end()}));
    expected_.scope += " from " + in_quotes(name);
  }

  void read_persona() {
    if (!keys_.has("persona")) return;
    const std::string& name = keys_["persona"].text();
    const std::span<const Persona> personas = scenario_->player.personas();
    expected_.persona = index_named(personas, name);
    if (expected_.persona < 0) {
      miss(keys_["persona"], personas.empty() ? "only the seeker has personas"
                                              : unknown("persona", name, names_of(personas)));
    }
    expected_.scope += " for " + in_quotes(name);
  }

  const Value* entry_;
  Settings keys_;
  const Scenario* scenario_;
  Expectation expected_;
  Warnings misses_;
};

}  // namespace

std::vector<Expectation> read_expectations(const Value& entries, const Scenario& scenario,
                                           Warnings& misses) {
  std::vector<Expectation> all;
  for (const Member& entry : entries.members()) {
    if (entry.value.is_null()) continue;
    if (!entry.value.is_object())
      entry.value.fail_expecting(R"(a range, such as {"min": 0.4, "max": 0.7})");
    if (auto expected = ExpectationReader(entry, scenario).read(misses))
      all.push_back(std::move(*expected));
  }
  return all;
}

}  // namespace peril
