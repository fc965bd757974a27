#include "io/chart/parameters.h"

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "io/chart/fields.h"
#include "io/json/settings.h"

namespace peril {
namespace {

Parameter read_declaration(const std::string& name, const Value& declaration, const Scale& scale) {
  const Settings settings(declaration, fields::parameter());
  Field field{name, all_types()[read_choice(settings["type"], settings.field("type"))].type};
  for (const Value& choice : settings["choices"].one_or_many())
    field.choices.push_back(choice.text());
  if ((field.type == Type::choice) == field.choices.empty()) {
    declaration.fail(R"("choices" and the type "choice" go together)");
  }
  const auto bound = [&](std::string_view key) -> std::optional<double> {
    if (!settings.has(key)) return std::nullopt;
    if (!is_quantity(field.type)) settings[key].fail("only a quantity has a range");
    return read_quantity(settings[key], {name, field.type}, scale) / stored_units(field.type);
  };
  field.min = bound("min");
  field.max = bound("max");
  return {name, field, settings["default"], settings.has("about") ? settings["about"].text() : ""};
}

}  // namespace

std::vector<Parameter> declared_parameters(const Value& chart, const Scale& scale) {
  std::vector<Parameter> parameters;
  for (const auto& [name, value] : chart["params"].members()) {
    // A bare default has no type of its own, and is checked wherever the chart uses it.
    parameters.push_back(value.is_object() ? read_declaration(name, value, scale)
                                           : Parameter{name, {name}, value});
  }
  return parameters;
}

void give_parameters(std::vector<Parameter>& parameters, const Value& given, const Value& owner) {
  for (const auto& [name, value] : given.members()) {
    const int index = index_named(parameters, name);
    if (index < 0) value.fail(unknown("parameter", name, names_of(parameters)));
    if (!value.is_null()) parameters[index].value = value;
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.value.is_null()) {
      owner.fail(fmt::format("this brain needs the parameter {} in \"params\". {}",
                             in_quotes(parameter.name), parameter.about));
    }
  }
}

Value Substitution::expand(const Value& value, int depth) {
  if (depth > limits::kNesting) {
    value.fail(
        fmt::format("past the limit of {} levels of nesting; does a parameter stand for itself?",
                    limits::kNesting));
  }
  if (++values_made_ > limits::kDocumentValues) {
    value.fail(
        fmt::format("with its parameters filled in, the chart is past the limit of {} values",
                    grouped(limits::kDocumentValues)));
  }
  if (value.is_text() && value.text().starts_with('$')) {
    const std::string name = value.text().substr(1);
    const int index = index_named(*parameters_, name);
    if (index < 0) value.fail(unknown("parameter", name, names_of(*parameters_)));
    return expand((*parameters_)[index].value, depth + 1);
  }
  if (!value.is_list() && !value.is_object()) return value;
  Value copy = value.is_list() ? Value::list() : Value::object();
  copy.place(value.spot());
  if (value.is_list()) {
    for (const Value& item : value.items()) copy.items().push_back(expand(item, depth + 1));
  } else {
    for (const auto& [name, member] : value.members()) {
      copy.members().push_back({name, name == "about" ? member : expand(member, depth + 1)});
    }
  }
  return copy;
}

}  // namespace peril
