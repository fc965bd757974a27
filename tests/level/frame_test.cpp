#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "level/frame.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::HasSubstr;

void expect_exact_at_every_edge(const Ruler& ruler) {
  for (int cell = 0; cell <= ruler.cells(); ++cell) {
    ASSERT_EQ(ruler.cell(ruler.edge(cell)), cell) << ruler.cell_size();
    ASSERT_EQ(ruler.cell(ruler.edge(cell) - 1), cell - 1) << ruler.cell_size();
  }
}

TEST(Ruler, IsExactAtEveryEdgeOfTheLargestGrids) {
  for (const double size : {1.0, 1.001, 30.0, 333.333, 878.0, 1023.999, 2047.999, 2048.0})
    expect_exact_at_every_edge(
        Ruler(-900'000, size, std::min(2048, static_cast<int>(1'800'000 / size))));
}

RC_GTEST_PROP(Ruler, AgreesWithDivision, ()) {
  const auto any = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
  const int size = any(1000, 2'048'001);
  const Ruler ruler(-900'000, to_pixels(size), std::min(2048, 1'799'000'000 / size));
  const int offset = any(0, ruler.end() - ruler.origin());
  RC_ASSERT(ruler.cell(ruler.origin() + offset) == offset / size);
  RC_ASSERT(ruler.cell(ruler.end() - 1) == ruler.cells() - 1);
}

TEST(Ruler, APositionOffTheGridHasANearestCell) {
  const Ruler ruler(-60, 30, 4);
  EXPECT_EQ(ruler.nearest_cell(-900'000'000), 0);
  EXPECT_EQ(ruler.nearest_cell(60'000), 3);
  EXPECT_EQ(ruler.cell(900'000'000), 4);
}

TEST(Ruler, NamesTheLimitThatIsPassed) {
  const auto refused = [](double origin, double size, int cells) {
    return refusal_of([&] { return Ruler(origin, size, cells); });
  };
  EXPECT_THAT(refused(0, 1, 2049), HasSubstr("2048 by 2048"));
  EXPECT_THAT(refused(0, 1, 0), HasSubstr("no cells"));
  EXPECT_THAT(refused(0, 0, 1), HasSubstr("out of range"));
  EXPECT_THAT(refused(899'999, 2, 1), HasSubstr("900,000 px"));
}

}  // namespace
}  // namespace peril::test
