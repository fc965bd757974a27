#include "support/grids.h"

#include <gtest/gtest.h>

#ifdef PERIL_RAPIDCHECK
#include <rapidcheck.h>
#endif

namespace peril::test {

Grid grid_of(const std::vector<std::string>& rows, bool is_side_view) {
  std::vector<Terrain> terrain;
  for (const std::string& row : rows) {
    for (const char symbol : row) {
      const auto* kind = std::ranges::find(kTerrainKinds, symbol, &TerrainKind::symbol);
      terrain.push_back(kind == kTerrainKinds.end() ? 0 : kind->terrain);
    }
  }
  const GridLayout layout{GridAxis(0, 10, std::ssize(rows.front())),
                          GridAxis(0, 10, std::ssize(rows))};
  return {layout, terrain, is_side_view};
}

Grid random_grid(Random& random, int most_cells, bool is_side_view) {
  const auto axis = [&] {
    const double origin = one_of(random, {0.0, -48.0, 7.5});
    const double size = one_of(random, {10.0, 10.0, 16.0, 7.0});
    return GridAxis(origin, size, random.between(1, most_cells));
  };
  const GridLayout layout{axis(), axis()};
  const int percent = one_of(random, {3, 10, 20, 35});
  std::vector<Terrain> terrain(layout.size());
  for (Terrain& cell : terrain) cell = random.below(100) < percent ? kSolid : 0;
  return {layout, terrain, is_side_view};
}

#ifdef PERIL_RAPIDCHECK
void for_all_seeds(int cases, const std::function<void(Random&)>& holds) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = std::max(params.maxSuccess, cases);
  params.disableShrinking = true;
  const auto property = [&] {
    Random random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    holds(random);
    RC_ASSERT_FALSE(testing::Test::HasFailure());
  };
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << "With RC_PARAMS=seed=" << params.seed << ": " << message.str();
}
#else
void for_all_seeds(int cases, const std::function<void(Random&)>& holds) {
  for (int seed = 1; seed <= cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "With the seed " << seed);
    Random random(seed);
    holds(random);
  }
}
#endif

}  // namespace peril::test
