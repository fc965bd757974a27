#include "io/chart/arguments.h"

#include <fmt/core.h>

#include "core/text.h"
#include "io/json/print.h"
#include "io/json/settings.h"

namespace peril {
namespace {

std::string describe(const Piece& piece, const Value& settings) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : settings.members()) {
    parts.push_back(name == piece.fields.front().name ? plain_text(value)
                                                      : name + " " + plain_text(value));
  }
  return parts.empty() ? std::string(piece.name)
                       : fmt::format("{}({})", piece.name, joined(parts, ", "));
}

}  // namespace

std::string plain_text(const Value& value) {
  return value.is_text() ? value.text() : one_line_json(value);
}

Call ArgumentReader::read_call(const Piece& piece, const Value& given) {
  Value named = given.is_object() ? given : Value::object().placed_like(given);
  const bool is_bare =
      given.is_null() ||
      (given.is_flag() && (piece.fields.empty() || piece.fields.front().type != Type::flag));
  if (is_bare && given.is_flag() && !given.flag()) {
    given.fail(fmt::format(R"(false is no setting; to negate a sense, write {{"not": "{}"}})",
                           piece.name));
  }
  if (!is_bare && !given.is_object()) {
    if (piece.fields.empty()) given.fail(fmt::format("\"{}\" takes no settings", piece.name));
    named.set(piece.fields.front().name, given);
  }
  const Settings settings(named, piece.fields, places_->scale());
  Call call{&piece, {}, describe(piece, named)};
  for (const Field& field : piece.fields)
    call.arguments.push_back(read(settings[field.name], field));
  if (piece.remembers) call.arguments.push_back({.variable = add_memory(0)});
  return call;
}

Argument ArgumentReader::read(const Value& value, const Field& field) {
  const Scale& scale = places_->scale();
  Argument argument;
  if (is_quantity(field.type)) argument.value = read_quantity(value, field, scale);
  if (field.type == Type::percent && argument.value > 0) argument.odds = Odds(argument.value);
  switch (field.type) {
    case Type::flag: return {value.flag() ? 1 : 0};
    case Type::choice: return {read_choice(value, field)};
    case Type::direction:
    case Type::axis: return {read_direction(value, field, scale)};
    case Type::angles:
      for (const Value& item : value.one_or_many()) {
        argument.list.push_back(read_quantity(item, {field.name, Type::angle}, scale));
      }
      if (argument.list.empty()) value.fail_expecting(info(Type::angles).form);
      break;
    default: break;
  }
  return argument;
}

std::int32_t ArgumentReader::add_memory(std::int32_t initial) {
  chart_->memory.push_back(initial);
  return static_cast<std::int32_t>(chart_->memory.size() - 1);
}

}  // namespace peril
