#pragma once

#include <string>

#include "io/json/value.h"

namespace peril {

std::string one_line_json(const Value& value);

// Indented, with what fits on a line kept on one. It ends in a line break.
std::string pretty_json(const Value& value);

}  // namespace peril
