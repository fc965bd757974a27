#include "scenario/schema.h"

#include <fmt/core.h>

#include <array>

#include "chart/node_def.h"
#include "chart/target.h"
#include "core/assert.h"
#include "core/text.h"
#include "files/json/json.h"
#include "scenario/fields.h"

namespace peril {
namespace {

// Turns each "#NAME" into a reference.
Value with_refs(Value schema) {
  if (schema.is_text() && schema.text().starts_with('#'))
    return Value::object({{"$ref", "#/definitions/" + schema.text().substr(1)}});
  if (schema.is_list()) {
    for (Value& item : schema.items()) item = with_refs(item);
  } else if (schema.is_object()) {
    for (Member& member : schema.members()) member.value = with_refs(member.value);
  }
  return schema;
}

Value schema_from(std::string_view json) { return with_refs(parse_json(json, {"the schema"})); }

// Accepts one of these words, or a `$NAME` or `@NAME` that stands for one.
Value words_or_reference(const Value& words) {
  return Value::object(
      {{"anyOf", Value::list({Value::object({{"enum", words}}), with_refs("#reference")})}});
}

Value schema_of_type(const Field& field) {
  if (is_quantity(field.type)) return schema_from(R"({"type": ["number", "string", "null"]})");
  switch (field.type) {
    case Type::flag: return words_or_reference(Value::list({true, false, Value()}));
    case Type::choice: return words_or_reference(Value::list_of(field.choices));
    case Type::text:
    case Type::timer:
    case Type::variable:
    case Type::place_variable:
    case Type::brain: return schema_from(R"({"type": ["string", "null"]})");
    default: return Value::object();
  }
}

Value schema_of(const Field& field, const Value& nested) {
  Value schema = schema_of_type(field);
  if (!nested.is_null()) schema.set("allOf", Value::list({nested}));
  const std::string form = field.type == Type::any || field.type == Type::choice
                               ? ""
                               : fmt::format(" Takes {}.", info(field.type).form);
  schema.set("description", std::string(field.help) + form);
  if (field.fallback != kRequired && field.fallback != kOptional)
    schema.set("default", schema_from(field.fallback));
  return schema;
}

// Keys are required only where `extends` cannot bring them from another file.
Value schema_of(const Fields& fields, const Value& nested, bool lists_required) {
  Value properties = Value::object();
  Value required = Value::list();
  for (const Field& field : fields) {
    properties.set(field.name, schema_of(field, nested[field.name]));
    if (lists_required && field.fallback == kRequired) required.items().emplace_back(field.name);
  }
  Value schema = Value::object({{"properties", properties}, {"additionalProperties", false}});
  if (!required.items().empty()) schema.set("required", required);
  return schema;
}

// Adds the senses or the actions. Each may be a bare name, or a key with its settings.
void add_nodes(bool senses, Value& schema) {
  Value bare = Value::list();
  Value& properties = *schema.find("properties");
  for (const NodeGroup& group : node_groups()) {
    for (const NodeDef& node : group.nodes) {
      if (node.is_sense != senses) continue;
      // With no "type", a value that is not an object passes: it is the first setting alone.
      Value settings = schema_of(node.fields, schema_from(R"({"body": "#body"})"), true);
      settings.set("description", node.help);
      properties.set(node.name, settings);
      if (std::ranges::count(node.fields, kRequired, &Field::fallback) == 0)
        bare.items().emplace_back(node.name);
    }
  }
  schema.set("if", schema_from(R"({"type": "string"})"));
  schema.set("then", words_or_reference(bare));
}

}  // namespace

std::span<const Section> sections() {
  static constexpr std::string_view kNestedInBody =
      R"({"params": {"type": "object"}, "movement": "#movement", "knockback": "#knockback"})";
  static constexpr auto kSections = std::to_array<Section>({
      {"scenario", "Scenario", fields::scenario, R"({
        "extends": {"type": ["string", "array"], "items": {"type": "string"}},
        "guesses": {"type": ["object", "null"], "additionalProperties": {"type": ["string", "null"]}},
        "left_out": {"type": ["object", "null"], "additionalProperties": {"type": ["string", "null"]}},
        "map": "#map",
        "overrides": {"type": ["object", "null"], "additionalProperties": {"type": ["object", "boolean", "null"]}},
        "locked": {"type": ["string", "array", "null"], "items": {"type": "string"}},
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
      {"map", "`map`", fields::map, R"({
        "rows": {"type": "array", "items": {"type": "string"}},
        "legend": {"type": "object", "additionalProperties": {"if": {"type": "object"}, "then": "#sign"}}})"},
      {"sign", "A sign of the `legend`", fields::sign},
      {"player", "`player`", fields::player,
       R"({
        "attack": "#player_attack", "attacks": {"type": "object", "additionalProperties": "#player_attack"},
        "params": "#bot_params", "run": "#gait", "sneak": "#gait", "dash": "#dash", "wall_jump": "#wall_jump",
        "stomp": "#stomp", "knockback": "#knockback", "noise": "#noise",
        "respawn": {"if": {"type": "object"}, "then": "#respawn"}})"},
      {"player_attack", "An attack of the player", fields::player_attack},
      {"gait", "`run` and `sneak`", fields::gait},
      {"dash", "`dash`", fields::dash},
      {"wall_jump", "`wall_jump`", fields::wall_jump},
      {"stomp", "`stomp`", fields::stomp},
      {"knockback", "`knockback`", fields::knockback},
      {"noise", "`noise`", fields::noise},
      {"respawn", "`respawn`", fields::respawn},
      {"bot_params", "`player.params`", fields::bot_params,
       R"({"steps": {"type": "array", "items": "#script_step"}})"},
      {"script_step", "A step of a script", fields::script_step},
      {"persona", "A persona", fields::persona},
      {"thing", "A thing", fields::prop},
      {"goal_step", "A step of the `goal`", fields::goal_step},
      {"enemy", "An enemy", fields::enemy, kNestedInBody},
      {"kind", "A kind", fields::kind, kNestedInBody},
      {"movement", "An enemy's `movement`", fields::enemy_movement,
       R"({"run": "#gait", "sneak": "#gait", "dash": "#dash", "wall_jump": "#wall_jump"})"},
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
      {"body", "A chart's `body`", fields::body, kNestedInBody},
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

Value json_schema(std::string_view root) {
  PERIL_ASSERT(root == "scenario" || root == "chart");
  Value definitions =
      Value::object({{"reference", schema_from(R"({"type": "string", "pattern": "^[$@]"})")}});
  for (const Section& section : sections()) {
    const bool lists_required = section.name == "attack" || section.name == "phase";
    Value& schema = definitions.set(
        section.name, schema_of(section.fields(), schema_from(section.nested), lists_required));
    schema.set("type", Value::list({"object", "null"}));
  }

  Value steps = *definitions.find("rule");
  definitions.erase("rule");
  steps.set("type", Value::list({"object", "array", "string"}));
  steps.set("items", with_refs("#steps"));
  add_nodes(false, steps);
  definitions.set("steps", steps);

  Value condition = schema_from(R"({
    "type": ["object", "array", "string", "boolean"], "items": "#condition", "additionalProperties": false,
    "properties": {"all": "#condition", "any": "#condition", "not": "#condition",
                   "is": {"type": "array", "minItems": 2, "maxItems": 2, "description": "Two parameters or values are equal."}}})");
  add_nodes(true, condition);
  definitions.set("condition", condition);

  return Value::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                        {"title", fmt::format("peril {}", root)},
                        {"allOf", Value::list({with_refs(fmt::format("#{}", root))})},
                        {"definitions", definitions}});
}

}  // namespace peril
