#pragma once

#include <cstdint>

namespace peril {

// Throws InputError for a side of more cells than the limit. A Ruler checks this too; a reader
// asks first where it can name the line or the key.
void check_side(std::int64_t cells);

}  // namespace peril
