#include <gmock/gmock.h>

#include "level/grid_layout.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::HasSubstr;

void expect_exact_at_every_edge(const GridAxis& axis) {
  for (int cell = 0; cell <= axis.cells(); ++cell) {
    ASSERT_EQ(axis.cell(axis.edge(cell)), cell) << axis.cell_size();
    ASSERT_EQ(axis.cell(axis.edge(cell) - 1), cell - 1) << axis.cell_size();
  }
}

TEST(GridAxis, IsExactAtEveryEdgeOfTheLargestGrids) {
  for (const double size : {1.0, 1.001, 30.0, 333.333, 878.0, 1023.999, 2047.999, 2048.0})
    expect_exact_at_every_edge(
        GridAxis(-900'000, size, std::min(2048, static_cast<int>(1'800'000 / size))));
}

TEST(GridAxis, APositionOffTheGridHasANearestCell) {
  const GridAxis axis(-60, 30, 4);
  EXPECT_EQ(axis.nearest_cell(-900'000'000), 0);
  EXPECT_EQ(axis.nearest_cell(60'000), 3);
  EXPECT_EQ(axis.cell(900'000'000), 4);
}

TEST(GridAxis, NamesTheLimitThatIsPassed) {
  const auto refused = [](double origin, double size, int cells) {
    return refusal_of([&] { return GridAxis(origin, size, cells); });
  };
  EXPECT_THAT(refused(0, 1, 2049), HasSubstr("2048 by 2048"));
  EXPECT_THAT(refused(0, 1, 0), HasSubstr("no cells"));
  EXPECT_THAT(refused(0, 0, 1), HasSubstr("out of range"));
  EXPECT_THAT(refused(899'999, 2, 1), HasSubstr("900,000 px"));
}

}  // namespace
}  // namespace peril::test
