#include "sim/spread.h"

#include <queue>

#include "core/limits.h"

namespace peril {

Spread::Spread(const Scenario& scenario, const Course& course, const std::vector<int>& seeds,
               std::vector<bool> had, Terms terms)
    : scenario_(&scenario), ways_(&course.ways()), terms_(terms), had_(std::move(had)) {
  search(seeds);
  while (take_things()) search(seeds);
}

bool Spread::is_open(int door) const {
  if (terms_.opens_all) return door != terms_.shut_door;
  return scenario_->stage.things[door].is_unlocked([&](int need) { return had_[need]; });
}

bool Spread::allows(const Edge& edge) const {
  if (!has_node(edge.from)) return false;
  const bool leaves_bad_start = costs_[edge.from] == 0 && ways_->node(edge.from).hurts;
  if (edge.hurts && !terms_.takes_harm && !leaves_bad_start) return false;
  const Gate& gate = ways_->gates()[edge.gate];
  return std::ranges::all_of(gate.doors, [&](int door) {
    return gate.wants_shut ? !scenario_->stage.things[door].is_unlocked([](int) { return false; })
                           : is_open(door);
  });
}

void Spread::search(const std::vector<int>& seeds) {
  costs_.assign(ways_->size(), kNoWay);
  came_by_.assign(ways_->size(), nullptr);
  using Entry = std::pair<Cost, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  for (const int seed : seeds) waiting.emplace(costs_[seed] = 0, seed);
  while (!waiting.empty()) {
    const Entry next = waiting.top();
    waiting.pop();
    if (next.first > costs_[next.second]) continue;
    ways_->for_each_edge_from(next.second, [&](const Edge& edge) {
      const Cost cost = next.first + edge.cost + (edge.hurts ? kHarmToll : 0);
      if (cost >= costs_[edge.to] || !allows(edge)) return;
      came_by_[edge.to] = &edge;
      waiting.emplace(costs_[edge.to] = cost, edge.to);
    });
  }
}

// Returns whether that opens a door.
bool Spread::take_things() {
  const auto open_doors = [&] {
    return std::ranges::count_if(scenario_->stage.doors, [&](int door) { return is_open(door); });
  };
  const auto before = open_doors();
  for (int thing = 0; thing < std::ssize(had_); ++thing)
    had_[thing] = had_[thing] || touch_of(thing);
  return open_doors() > before;
}

const Edge* Spread::touch_of(int area, bool is_last) const {
  const Edge* soonest = nullptr;
  for (const Edge& touch : ways_->touches(area)) {
    if (allows(touch) && (is_last || touch.to != kNowhere) &&
        (!soonest || costs_[touch.from] < costs_[soonest->from]))
      soonest = &touch;
  }
  return soonest;
}

std::vector<const Edge*> Spread::way_to(const Edge& edge) const {
  std::vector<const Edge*> way;
  for (const Edge* step = &edge; step; step = came_by_[step->from]) way.push_back(step);
  std::ranges::reverse(way);
  return way;
}

std::vector<int> first_footing(const Course& course, Vec start) {
  const Ground& ground = course.ways().ground();
  std::vector<int> nodes;
  // Steering is tried only where a straight fall comes to nothing.
  for (const Fixed across : {0, ground.legs.speed, -ground.legs.speed}) {
    Pose pose{Body(start, ground.half)};
    for (Tick tick = 0; tick < limits::kTicks && !pose.has_footing(ground.legs) &&
                        !has_fallen_out(ground.shut, pose.body);
         ++tick)
      take_stride(ground.shut, ground.legs, {{across, 0}}, pose.body, pose.flight);
    const int node = course.ways().locate(ground.shut, pose);
    if (node != kNowhere) nodes.push_back(node);
    if (across == 0 && node != kNowhere && !course.ways().node(node).hurts) break;
  }
  return nodes;
}

}  // namespace peril
