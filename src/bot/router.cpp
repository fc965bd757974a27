#include "bot/router.h"

namespace peril {

Router::Router(const Course& course, const Eyes& eyes, const Tastes& tastes)
    : course_(&course),
      eyes_(&eyes),
      compass_(course.ways(), tastes),
      barred_(course.area_count()),
      aimed_(course.area_count()) {
  areas_.reserve(course.area_count());
  nodes_.reserve(course.ways().size());
}

void Router::forget() {
  areas_.clear();
  nodes_.clear();
  aimed_.clear();
  compass_.clear();
}

bool Router::find_way(int from, const AreaSet& needed, bool is_last) {
  from_ = from;
  needed_ = &needed;
  is_last_ = is_last;
  barred_.clear();
  return find_way_to(kNowhere);
}

bool Router::find_short_way(int from, Tick longest) {
  from_ = from;
  needed_ = nullptr;
  aim(kNowhere);
  planned_ = compass_.cost_from(from, std::min(longest * kCostPerTick, kLockToll - 1));
  return planned_ < kNoWay && follow_to_first_lock(kNowhere) == kNowhere;
}

// To what opens that door, or with none to what is wanted. Each round bars a door, so it ends.
bool Router::find_way_to(int door) {
  while (true) {
    aim(door);
    planned_ = compass_.cost_from(from_);
    if (planned_ == kNoWay) return false;
    const int lock = follow_to_first_lock(door);
    if (lock == kNowhere) return true;
    barred_.add(lock);
    if (find_way_to(lock)) return true;
  }
}

void Router::set_tolls() {
  const std::vector<Gate>& gates = course_->ways().gates();
  for (std::size_t i = 0; i < gates.size(); ++i) {
    Cost toll = 0;
    for (const int door : gates[i].doors) {
      const bool is_locked = eyes_->thing(door) == ThingState::waiting;
      if (is_locked == gates[i].wants_shut) continue;
      const bool may_open = is_locked && needed_ && !barred_.has(door);
      toll = std::max(toll, may_open ? kLockToll : kNoWay);
    }
    compass_.tolls()[i] = toll;
  }
}

template <class Visit>
void Router::for_each_wanted_area(int door, Visit visit) const {
  if (door == kNowhere) {
    for (const int area : areas_) visit(area);
    return;
  }
  const Thing& lock = eyes_->stage().things[door];
  for (const std::vector<int>* openers : {&lock.needs, &lock.switches}) {
    for (const int thing : *openers) {
      if (!eyes_->is_done(thing)) visit(thing);
    }
  }
}

Cost Router::toll_for(const Edge& touch, int area, int least_lost, bool ends_episode) const {
  if (!needed_) return course_->can_return(from_, touch.to) ? 0 : kNoWay;
  if (ends_episode) return 0;
  if (touch.to == kNowhere) return kNoWay;
  return course_->lost_by(touch, area, from_, *needed_) > least_lost ? kTrapToll : 0;
}

void Router::aim(int door) {
  const Ways& ways = course_->ways();
  compass_.clear(from_);
  aimed_.clear();
  set_tolls();
  int least_lost = INT32_MAX;
  for_each_wanted_area(door, [&](int area) {
    if (!needed_ || least_lost == 0 || !course_->in_reach(from_).has(area)) return;
    for (const Edge& touch : ways.touches(area)) {
      if (!touch.hurts)
        least_lost = std::min(least_lost, course_->lost_by(touch, area, from_, *needed_));
    }
  });
  for_each_wanted_area(door, [&](int area) {
    if (aimed_.has(area)) return;
    aimed_.add(area);
    for (const Edge& touch : ways.touches(area))
      compass_.add_touch(touch, toll_for(touch, area, least_lost, is_last_ && door == kNowhere));
  });
  if (door != kNowhere) return;
  for (const int node : nodes_)
    compass_.add_node(node, course_->can_return(from_, node) ? 0 : kTrapToll);
}

// Also notes the area at which the way ends.
int Router::follow_to_first_lock(int door) {
  const Ways& ways = course_->ways();
  area_ = kNowhere;
  const Edge* edge = compass_.next_edge(from_);
  for (; edge; edge = compass_.next_edge(edge->to)) {
    const Gate& gate = ways.gates()[edge->gate];
    for (const int passed : gate.doors) {
      if (!gate.wants_shut && eyes_->thing(passed) == ThingState::waiting) return passed;
    }
    if (edge->is_touch) break;
  }
  for_each_wanted_area(door, [&](int area) {
    const std::span<const Edge> touches = ways.touches(area);
    if (std::ranges::any_of(touches, [&](const Edge& touch) { return &touch == edge; }))
      area_ = area;
  });
  return kNowhere;
}

bool Router::is_met_by(const Box& box) const {
  bool is_met = false;
  course_->ways().ground().areas.for_each_at(
      box, [&](int area) { is_met = is_met || aimed_.has(area); });
  return is_met;
}

}  // namespace peril
