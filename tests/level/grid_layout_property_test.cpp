#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "level/grid_layout.h"

namespace peril::test {
namespace {

RC_GTEST_PROP(GridAxis, AgreesWithDivision, ()) {
  const auto any = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
  const int size = any(1000, 2'048'001);
  const GridAxis axis(-900'000, to_pixels(size), std::min(2048, 1'799'000'000 / size));
  const int offset = any(0, axis.end() - axis.origin());
  RC_ASSERT(axis.cell(axis.origin() + offset) == offset / size);
  RC_ASSERT(axis.cell(axis.end() - 1) == axis.cells() - 1);
}

}  // namespace
}  // namespace peril::test
