#pragma once

#include <string>

#include "io/json/value.h"

namespace peril {

// One event of a trace, in words.
std::string tell(const Value& event);

}  // namespace peril
