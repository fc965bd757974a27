#include "level/side.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/limits.h"

namespace peril {

void check_side(std::int64_t cells) {
  if (cells <= limits::kCellsPerSide) return;
  throw InputError(fmt::format("a side of {} cells is past the limit of {} by {} cells", cells,
                               limits::kCellsPerSide, limits::kCellsPerSide));
}

}  // namespace peril
