#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace peril {

// What a setting holds. Those up to `number` are quantities.
enum class Type : std::uint8_t {
  length,
  time,
  speed,
  acceleration,
  rate,
  angle,
  percent,
  fraction,
  count,
  number,
  flag,
  text,
  choice,
  angles,
  direction,
  axis,
  size,
  place,
  places,
  zone,
  selector,
  any,
  // The rest are only for settings of senses and actions, and for a chart's variables.
  timer,
  variable,
  place_variable,
  amount,
  states,
  brain,
};

constexpr bool is_quantity(Type type) { return type <= Type::number; }

struct TypeInfo {
  Type type;
  std::string_view name;
  std::string_view form;  // How a user writes one, for messages and the reference.
};

std::span<const TypeInfo> all_types();
const TypeInfo& info(Type type);

// The fallback of a setting that may be left out, and then has no value.
constexpr std::string_view kOptional = "null";
// The fallback of a setting that must be given.
constexpr std::string_view kRequired;

// One setting of a scenario, a bot, a sense or an action. The loader checks input against these.
struct Field {
  std::string name;
  Type type = Type::any;
  std::string_view fallback;  // The default, as JSON.
  std::string_view help;
  // As bare numbers. Where absent, the type's own range holds.
  std::optional<double> min;
  std::optional<double> max;
  std::vector<std::string> choices;
};

using Fields = std::vector<Field>;

}  // namespace peril
