#pragma once

#include <string_view>

#include "io/json/value.h"

namespace peril {

// A JSON Schema (draft 7) for editors. `root` is "scenario" or "chart". It finds wrong keys and
// kinds of value; units, ranges and names are left to the loader.
Value json_schema(std::string_view root);

}  // namespace peril
