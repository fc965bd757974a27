#include "bot/route_costs.h"

#include <span>

#include "collision/sight.h"
#include "core/random.h"

namespace peril {
namespace {

constexpr int kPatchStrides = 3;
// At a `wander` of 1, the least liked patch seems this many times longer again.
constexpr int kWanderTimes = 4;
// Ground seems longer the nearer it is to a foe, within a reach that is drawn for each life. A
// sharp edge would make a route turn on where the cells lie. At the foe, the detour counts this
// many times.
constexpr double kLeastFoeStrides = 2.25;
constexpr double kMostFoeStrides = 3.75;
constexpr int kFoePeakTimes = 2;
// A foe within this many strides of where it met one is no news.
constexpr int kSameFoeStrides = 2;
// At an `avoid_deaths` of 1, the most feared ground seems this many times longer again.
constexpr int kFearTimes = 16;
constexpr int kFearStrides = 4;
// At a `wariness` of 1, ground in a cone of sight seems this many times `detour` longer again.
constexpr int kConeTimes = 3;
// From above, ground by a trap that hardly rests seems this many times `detour` longer again.
constexpr int kTrapTimes = 2;
constexpr int kBesideHazardWeight = CostFilter::kUnitWeight / 4;
// A leap that it could not make seems to take this long.
constexpr double kFailedLeapSeconds = 60;

// It is whole at the nearest of the places, and falls to 0 at `reach` from it.
Fraction nearness(std::span<const Vec> places, Fixed reach, Vec at) {
  Fixed nearest = reach;
  for (const Vec place : places) {
    if (squared_length(at - place) < squared(nearest)) nearest = length(at - place);
  }
  return static_cast<Fraction>(std::int64_t{reach - nearest} * kWhole / reach);
}

}  // namespace

void RouteCosts::draw(const Persona& persona, const LeapRisk& risk, std::uint64_t key) {
  persona_ = &persona;
  risk_ = risk;
  key_ = key;
  Random random(key);
  shift_ = perception_->def().grid.layout().origin();
  shift_.x -= random.below(kPatchStrides * stride_);
  shift_.y -= random.below(kPatchStrides * stride_);
  foe_reach_ =
      random.between(rounded(kLeastFoeStrides * stride_), rounded(kMostFoeStrides * stride_));
  foes_.count = cones_.count = links_.count = 0;
}

bool RouteCosts::is_near_foe(Vec place) const {
  return std::ranges::any_of(foes_.all(), [&](Vec foe) {
    return squared_length(place - foe) <= squared(std::int64_t{kSameFoeStrides} * stride_);
  });
}

// The cone is drawn back by the margin, which widens it by about as much on each side.
bool RouteCosts::is_in_cone(Vec place) const {
  const Fixed margin = std::min(persona_->margin, stride_);
  return std::ranges::any_of(cones_.all(), [&](const Cone& cone) {
    return squared_length(place - cone.origin) <= squared(cone.shape.range + margin) &&
           cone.shape.spans(cone.facing.heading,
                            place - cone.origin + cone.facing.heading.times(margin)) &&
           line_is_clear(perception_->grid(), cone.origin, place);
  });
}

bool RouteCosts::avoid_foe(Vec place) {
  // A side view seldom has another way, and a jump does as well.
  return persona_->detour > 1 && !perception_->def().is_side_view && !is_near_foe(place) &&
         foes_.add(place);
}

bool RouteCosts::avoid_cone(const Sighting& sentry) {
  const std::optional<Appearance::Cone>& shape = sentry.appearance->cone;
  return shape && persona_->wariness > 0 &&
         std::ranges::count(cones_.all(), sentry.key, &Cone::key) == 0 &&
         cones_.add({sentry.key, sentry.position, sentry.facing, *shape});
}

bool RouteCosts::avoid_link(int link) {
  return std::ranges::count(links_.all(), link) == 0 && links_.add(link);
}

Fraction RouteCosts::fear_of(Vec place) const {
  const auto deaths = std::span(death_places_).first(std::min(deaths_, kMaxDeaths));
  return std::max(perception_->death_cost_at(place),
                  nearness(deaths, kFearStrides * stride_, place));
}

// The share of the time for which a timed hazard at or beside that place is on.
Fraction RouteCosts::trap_share_at(Vec place) const {
  const Vec half = nav_data_->graph().config().half;
  std::int64_t most = 0;
  nav_data_->timed_hazards().for_each_at(Box::around(place, half + half), [&](int index) {
    const Prop& trap = perception_->def().props[index];
    most = std::max(most, std::int64_t{trap.on} * kWhole / (trap.on + trap.off));
  });
  return static_cast<Fraction>(most);
}

int RouteCosts::weight(const Node& node) const {
  const Vec at = node.position - shift_;
  const std::uint64_t patch =
      hash_combine(key_, at.x / (kPatchStrides * stride_), at.y / (kPatchStrides * stride_));
  const auto dislike = static_cast<std::int64_t>(patch % kUnitWeight);
  const std::int64_t fear = persona_->avoid_deaths == 0 ? 0 : fear_of(node.position);
  int weight =
      kUnitWeight +
      static_cast<int>(fear * persona_->avoid_deaths / kWhole * kFearTimes * kUnitWeight / kWhole) +
      static_cast<int>(dislike * kWanderTimes * persona_->wander / kWhole) +
      (node.is_beside_hazard ? kBesideHazardWeight * persona_->detour : 0);
  if (foes_.count > 0)
    weight += scaled(weight * (persona_->detour - 1) * kFoePeakTimes,
                     nearness(foes_.all(), foe_reach_, node.position));
  if (!perception_->def().is_side_view && !nav_data_->timed_hazards().empty())
    weight += scaled(kTrapTimes * persona_->detour * kUnitWeight, trap_share_at(node.position));
  if (cones_.count > 0 && is_in_cone(node.position))
    weight += scaled(kConeTimes * persona_->detour * kUnitWeight, persona_->wariness);
  return weight;
}

Cost RouteCosts::toll(const Edge& edge) const {
  if (edge.link < 0) return 0;
  const double seconds = risk_.seconds(edge.tolerance) +
                         (std::ranges::count(links_.all(), edge.link) > 0 ? kFailedLeapSeconds : 0);
  return static_cast<Cost>(seconds * perception_->def().tick_rate * kCostPerTick);
}

}  // namespace peril
