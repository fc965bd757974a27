#pragma once

#include "io/json/value.h"

// What a copy costs, counted in values. Long text counts as several.
namespace peril {

std::size_t weight_of_text(std::string_view text);
// With all that it holds.
std::size_t weight_of(const Value& value);

}  // namespace peril
