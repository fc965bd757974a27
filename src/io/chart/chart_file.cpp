#include "io/chart/chart_file.h"

#include <fmt/core.h>

#include "core/text.h"
#include "io/chart/fields.h"
#include "io/chart/parameters.h"
#include "io/chart/steps.h"
#include "io/json/settings.h"

namespace peril {
namespace {

void read_state(const Value& value, StepReader& steps, State& state) {
  const std::string name = "state " + state.name;
  if (!value.is_object()) {
    state.rules = steps.read_list(value, name, true);
    return;
  }
  const Settings settings(value, fields::state());
  state.enter = steps.read_list(settings["enter"], name + " on entry", false);
  state.rules = steps.read_list(settings["rules"], name, true);
}

void refuse_loop_of_decisions(const Chart& chart, const Value& states) {
  std::vector<std::string> names;
  for (const int state : loop_of_decisions(chart)) names.push_back(chart.states[state].name);
  if (names.empty()) return;
  states[names.front()].fail(fmt::format(
      R"(a loop of decisions that takes no time: {}. Let one of these states do something, or wait with {{"after": 1}})",
      joined(names, " -> ")));
}

}  // namespace

LoadedChart read_chart(const Value& file, const ChartUse& use, const Places& places, Words& words) {
  check_format(file);
  const Settings settings(file, fields::chart());
  std::vector<Parameter> parameters = declared_parameters(file, places.scale());
  give_parameters(parameters, use.params, use.brain);
  Substitution fill(parameters);

  Chart chart{use.brain.text()};
  ArgumentReader arguments(places, chart);
  for (const Parameter& parameter : parameters)
    arguments.read(fill(parameter.value), parameter.field);

  const Value states = fill(settings["states"]);
  for (const Member& state : states.members())
    chart.states.push_back({state.name, words.add(state.name)});
  if (chart.states.empty()) file.fail(R"(a chart needs at least one state under "states")");

  StepReader steps(arguments, chart, places.scale());
  if (settings.has("start")) chart.start = steps.read_state_name(fill(settings["start"]));
  chart.setup = steps.read_list(fill(settings["setup"]), "setup", false);
  chart.always = steps.read_list(fill(settings["always"]), "always", true);
  for (std::size_t i = 0; i < chart.states.size(); ++i)
    read_state(states.members()[i].value, steps, chart.states[i]);
  refuse_loop_of_decisions(chart, states);
  return {std::move(chart), fill(settings["body"])};
}

}  // namespace peril
