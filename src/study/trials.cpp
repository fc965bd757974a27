#include "study/trials.h"

#include <algorithm>

namespace peril {

std::vector<Foothold> footholds_of(const Draft& draft) {
  const auto loaded = draft.try_load();
  if (!loaded) return {};
  std::vector<Foothold> places = footholds(loaded->scenario);
  std::ranges::stable_sort(places, {}, &Foothold::ticks);
  return places;
}

bool can_be_done(const Draft& draft, const Value& goal) {
  const auto loaded = draft.with("goal", goal).try_load();
  return loaded && goal_obstacles(loaded->scenario).empty();
}

}  // namespace peril
