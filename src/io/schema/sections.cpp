#include "io/schema/sections.h"

#include <array>

#include "io/chart/fields.h"
#include "io/scenario/fields.h"

namespace peril {

std::span<const Section> sections() {
  static constexpr auto kSections = std::to_array<Section>({
      {"scenario", "Scenario", fields::scenario, R"({
        "extends": {"type": ["string", "array"], "items": {"type": "string"}},
        "map": "#map",
        "learning": "#learning",
        "expect": {"type": "object", "additionalProperties": {"anyOf": [{"type": "null"}, "#expectation"]}},
        "player": "#player",
        "zones": {"type": "object"},
        "personas": {"type": "object", "additionalProperties": "#persona"},
        "things": {"type": ["array", "object"], "items": "#thing", "additionalProperties": "#thing"},
        "goal": {"anyOf": ["#goal_step", {"type": "array", "items": "#goal_step"}]},
        "brains": {"type": "object", "additionalProperties": {"anyOf": [{"type": ["string", "null"]}, "#chart"]}},
        "kinds": {"type": "object", "additionalProperties": "#kind"},
        "enemies": {"type": ["array", "object"], "items": "#enemy", "additionalProperties": "#enemy"}})"},
      {"map", "`map`", fields::map, R"({"rows": {"type": "array", "items": {"type": "string"}}})"},
      {"player", "`player`", fields::player,
       R"({"attack": "#player_attack", "params": "#bot_params"})"},
      {"player_attack", "`player.attack`", fields::player_attack},
      {"bot_params", "`player.params`", fields::bot_params,
       R"({"steps": {"type": "array", "items": "#script_step"}})"},
      {"script_step", "A step of a script", fields::script_step},
      {"persona", "A persona", fields::persona},
      {"thing", "A thing", fields::thing},
      {"goal_step", "A step of the `goal`", fields::goal_step},
      {"enemy", "An enemy", fields::enemy, R"({"params": {"type": "object"}})"},
      {"kind", "A kind", fields::kind, R"({"params": {"type": "object"}})"},
      {"learning", "`learning`", fields::learning},
      {"expectation", "An entry of `expect`", fields::expectation},
      {"chart", "Chart", fields::chart, R"({
        "params": {"type": "object", "additionalProperties": {"if": {"type": "object"}, "then": "#parameter"}},
        "vars": {"type": "object", "additionalProperties": {"if": {"type": "object"}, "then": "#variable"}},
        "body": "#body",
        "setup": "#steps",
        "always": "#steps",
        "states": {"type": "object", "additionalProperties": {"if": {"type": "object"}, "then": "#state", "else": "#steps"}},
        "attacks": {"type": ["array", "string"], "items": "#attack"}})"},
      {"parameter", "A parameter's declaration", fields::parameter},
      {"variable", "A variable's declaration", fields::variable},
      {"body", "A chart's `body`", fields::body},
      {"state", "A state", fields::state, R"({"enter": "#steps", "rules": "#steps"})"},
      {"rule", "A rule", fields::rule, R"({
        "if": "#condition", "do": "#steps", "else": "#steps",
        "goto": {"type": ["string", "object"], "additionalProperties": {"if": {"type": "object"}, "then": "#exit"}}})"},
      {"exit", "A state in a weighted `goto`", fields::exit, R"({"if": "#condition"})"},
      {"attack", "An attack", fields::attack,
       R"({"if": "#condition", "phases": {"type": ["array", "string"], "items": "#phase"}})"},
      {"phase", "A phase of an attack", fields::phase,
       R"({"do": "#steps", "each_tick": "#steps"})"},
  });
  return kSections;
}

}  // namespace peril
