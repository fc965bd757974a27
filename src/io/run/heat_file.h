#pragma once

#include <string>
#include <string_view>

#include "heat/heat.h"
#include "io/files.h"

namespace peril {

void write_heat(const Heat& heat, const Path& path);

// A layer that the file leaves out is empty. `name` is the file's, for messages.
Heat parse_heat(std::string_view text, const std::string& name);

}  // namespace peril
