#pragma once

#include <vector>

#include "bot/course.h"
#include "nav/compass.h"
#include "sim/scenario.h"

namespace peril {

// Everywhere that the player can get to from some nodes, taking every key on the way.
class Spread {
 public:
  // What it is allowed to assume.
  struct Terms {
    bool takes_harm = false;
    bool opens_all = false;  // Every door, but for `shut_door`.
    int shut_door = kNowhere;
  };

  // `had` has an item for each thing.
  Spread(const Scenario& scenario, const Course& course, const std::vector<int>& seeds,
         std::vector<bool> had, Terms terms);

  Cost cost(int node) const { return costs_[node]; }
  bool has_node(int node) const { return costs_[node] < kNoWay; }
  const std::vector<bool>& had() const { return had_; }
  bool is_open(int door) const;

  // Whether the player can make this move.
  bool allows(const Edge& edge) const;
  // The soonest that it can make, or null. Only the last of all may end in a fall out of the map.
  const Edge* touch_of(int area, bool is_last = false) const;
  // From a seed up to and with this edge.
  std::vector<const Edge*> way_to(const Edge& edge) const;

 private:
  void search(const std::vector<int>& seeds);
  bool take_things();

  const Scenario* scenario_;
  const Ways* ways_;
  Terms terms_;
  std::vector<bool> had_;
  std::vector<Cost> costs_;
  std::vector<const Edge*> came_by_;
};

// The nodes at which a player who starts there can first stand.
std::vector<int> first_footing(const Course& course, Vec start);

}  // namespace peril
