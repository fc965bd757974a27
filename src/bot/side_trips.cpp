// The errands that are not the goal's own route.
#include "bot/errands.h"
#include "nav/sight.h"
#include "world/reach.h"

namespace peril {
namespace {

// The longest way that it goes for each of these, as its leanings make it seem.
constexpr double kHealSeconds = 12;
constexpr double kFightSeconds = 10;
constexpr double kExploreSeconds = 10;
constexpr double kRoamSeconds = 6;

constexpr double kWhimSeconds = 3;   // Between chances to explore.
constexpr double kRetrySeconds = 3;  // Before it tries again for what it found no way to.
// After this it leaves a fight that the goal does not ask for.
constexpr double kBrawlSeconds = 10;
constexpr int kRoamCells = 6;
constexpr int kRoamDraws = 4;
constexpr int kMostCellsOfReach = 12;

}  // namespace

bool Errands::try_thing(Verb verb) {
  const Actor& self = eyes_->self();
  const bool is_low =
      std::int64_t{self.health} * kWhole < std::int64_t{self.build->health} * persona_->heal_below;
  if (verb == Verb::heal && !is_low) return false;
  const Tick longest = verb == Verb::heal ? seconds(kHealSeconds) : persona_->greed;
  const std::vector<Thing>& things = eyes_->stage().things;
  const auto tempts = [&](int index) {
    const Thing& thing = things[index];
    const bool suits = thing.health > 0
                           ? self.health < self.build->health
                           : verb != Verb::heal && (thing.type == Thing::Type::pickup ||
                                                    thing.type == Thing::Type::checkpoint);
    return suits && !eyes_->is_done(index) && !recall_.shuns_thing(index) &&
           is_near(thing.position, longest);
  };
  const auto count = static_cast<int>(things.size());
  // Where the goal's own route is to a thing, the others are no distraction.
  if (verb == Verb::fetch && intent_.verb == Verb::fetch &&
      is_near(things[main_.area()].position, longest))
    return false;
  int first = 0;
  while (first < count && !tempts(first)) ++first;
  if (first == count) return false;

  side_.forget();
  for (int index = first; index < count; ++index) {
    if (tempts(index)) side_.want_area(index);
  }
  if (begin_side_trip({verb}, longest)) return true;
  for (int index = first; index < count; ++index) {
    if (tempts(index))
      recall_.shun_thing(index, verb == Verb::heal ? seconds(kRetrySeconds) : longest / 2);
  }
  return false;
}

const Sighting* Errands::quarry() const {
  if (intent_.verb != Verb::fight) return nullptr;
  const std::span<const Sighting> sightings = eyes_->sightings();
  const auto found = std::ranges::find(sightings, quarry_, &Sighting::key);
  return found == sightings.end() ? nullptr : &*found;
}

bool Errands::is_named_by_goal(const Sighting& foe) const {
  const GoalStep* step = eyes_->step();
  return step && step->kind == GoalStep::Kind::defeat &&
         std::ranges::binary_search(step->members, foe.slot);
}

const Sighting* Errands::choose_foe(const Sighting* in_the_way) const {
  if (const Sighting* foe = quarry()) return foe;
  const Sighting* chosen = nullptr;
  std::int64_t least = INT64_MAX;
  for (const Sighting& foe : eyes_->sightings()) {
    const std::int64_t distance = squared_length(foe.position - eyes_->self().position());
    if (foe.is_shot || distance >= least || recall_.shuns_foe(foe.key)) continue;
    const bool fancies_it = Random(hashed(temper_, foe.key)).chance(persona_->aggression);
    if (&foe != in_the_way && !is_named_by_goal(foe) && !(fancies_it && has_time_to_spare()))
      continue;
    chosen = &foe;
    least = distance;
  }
  return chosen;
}

void Errands::note_way_to_foe(bool is_found) {
  baffled_since_ = is_found ? std::nullopt : std::optional(baffled_since_.value_or(eyes_->tick()));
}

// Where there are none, it wants those close by and returns false.
bool Errands::want_nodes_in_reach_of(const Box& foe, Router& router) const {
  const Ways& ways = course_->ways();
  const Fixed reach = abilities_->attack ? abilities_->attack->reach * 3 / 4 : 0;
  const Vec cell = ways.frame().cell_size();
  const Vec span = ways.ground().half + (foe.high - foe.centre()) + Vec{reach, reach};
  const Cell cells{std::min(span.x / cell.x + 1, kMostCellsOfReach),
                   std::min(span.y / cell.y + 1, kMostCellsOfReach)};
  ways.for_each_node_near(foe.centre(), cells, [&](int index) {
    const Node& node = ways.node(index);
    if (!node.hurts &&
        is_in_reach(eyes_->grid(), Box::around(node.position, ways.ground().half), foe, reach))
      router.want_node(index);
  });
  if (!router.wants_nothing()) return true;
  ways.for_each_node_near(foe.centre(), cells + Cell{1, Course::kLookoutCells}, [&](int index) {
    if (!ways.node(index).hurts) router.want_node(index);
  });
  return false;
}

bool Errands::try_fight(const Sighting* in_the_way) {
  if (!abilities_->attack) return false;
  const Sighting* foe = choose_foe(in_the_way);
  if (!foe) {
    // A foe that was close and is gone is dead, or has got away.
    if (intent_.verb == Verb::fight && is_near(quarry_place_, seconds(1))) intent_ = {};
    return false;
  }
  const Box box = foe->box_at(eyes_->tick());
  const bool is_same_fight = foe == quarry();
  const std::int64_t distance = length(box.centre() - eyes_->self().position());
  const std::int64_t slack =
      std::max<std::int64_t>(distance / 4, course_->ways().frame().cell_size().x / 2);
  if (is_same_fight && squared_length(box.centre() - quarry_place_) < squared(slack)) return false;

  const Tick deadline = is_same_fight            ? deadline_
                        : is_named_by_goal(*foe) ? duration_ + 1
                                                 : eyes_->tick() + seconds(kBrawlSeconds);
  side_.forget();
  const bool can_be_struck = want_nodes_in_reach_of(box, side_);
  const bool has_way = begin_side_trip({Verb::fight, foe->name}, seconds(kFightSeconds));
  if (is_named_by_goal(*foe)) note_way_to_foe(can_be_struck && has_way);
  if (!has_way) {
    recall_.shun_foe(foe->key, seconds(is_named_by_goal(*foe) ? 1 : kRetrySeconds));
    return false;
  }
  quarry_ = foe->key;
  quarry_place_ = box.centre();
  deadline_ = deadline;
  return true;
}

bool Errands::try_exploring() {
  if (eyes_->tick() < next_whim_) return false;
  next_whim_ = eyes_->tick() + seconds(kWhimSeconds);
  if (!random_.chance(persona_->curiosity)) return false;
  side_.forget();
  // What lies along the goal's own route will be seen anyway.
  const Cost here = main_intent_.verb == Verb::none ? 0 : main_.compass().cost_from(node_);
  for (const int node : course_->lookouts()) {
    const Vec place = course_->ways().node(node).position;
    if (recall_.has_looked_at(node) || !is_near(place, seconds(kExploreSeconds))) continue;
    const Cost straight =
        length(place - eyes_->self().position()) * kCostPerTick / std::max(1, abilities_->speed);
    if (here == 0 || main_.compass().cost_from(node, here - straight / 2) == kNoWay)
      side_.want_node(node);
  }
  return begin_side_trip({Verb::explore}, seconds(kExploreSeconds));
}

// To a place close by: of a few drawn, the one farthest from any foe.
void Errands::roam(Verb verb) {
  const Ways& ways = course_->ways();
  int chosen = kNowhere;
  std::int64_t most = -1;
  for (int draw = 0; draw < kRoamDraws; ++draw) {
    int drawn = kNowhere;
    int count = 0;
    ways.for_each_node_near(eyes_->self().position(), {kRoamCells, kRoamCells}, [&](int index) {
      const Node& node = ways.node(index);
      if (!node.is_beside_hazard && course_->can_return(node_, index) &&
          random_.below(++count) == 0)
        drawn = index;
    });
    if (drawn == kNowhere) break;
    std::int64_t room = INT64_MAX;
    for (const Sighting& foe : eyes_->sightings())
      room = std::min(room, squared_length(foe.position - ways.node(drawn).position));
    if (room <= most) continue;
    chosen = drawn;
    most = room;
  }
  side_.forget();
  if (chosen != kNowhere) side_.want_node(chosen);
  if (begin_side_trip({verb}, seconds(kRoamSeconds))) return;
  side_.forget();
  deadline_ = eyes_->tick() + seconds(1);
  begin({verb}, true);
}

}  // namespace peril
