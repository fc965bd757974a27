#pragma once

#include <vector>

#include "bot/bot_nav_data.h"
#include "nav/path_search.h"
#include "sim/scenario.h"

namespace peril {

// The nodes that the player can reach from some seed nodes, collecting every key on the way.
class ReachableSet {
 public:
  struct Options {
    bool takes_harm = false;
    bool opens_all = false;  // Every door is open, except `shut_door`.
    int shut_door = kNowhere;
  };

  // `collected` says for each prop whether the player already has it.
  ReachableSet(const Scenario& scenario, const BotNavData& nav_data, const std::vector<int>& seeds,
               std::vector<bool> collected, Options options);

  const NavGraph& graph() const { return *graph_; }
  const std::vector<int>& seeds() const { return seeds_; }
  bool has_node(int node) const { return is_reached_[node]; }
  const std::vector<bool>& collected() const { return collected_; }
  bool is_open(int door) const;

  // Whether the player can make this move.
  bool allows(const Edge& edge) const;
  // Only the goal's last step may end in a fall out of the map.
  bool can_touch(int area, bool is_last = false) const;

 private:
  void flood();
  bool collect_props();

  const Scenario* scenario_;
  const NavGraph* graph_;
  Options options_;
  std::vector<int> seeds_;
  std::vector<bool> collected_;
  std::vector<bool> is_reached_;
};

// The quickest ways from the seeds of a ReachableSet to each of its nodes.
class ShortestWays {
 public:
  // The set must outlive this.
  explicit ShortestWays(const ReachableSet& reachable);

  Cost cost(int node) const { return costs_[node]; }
  // Returns the edges from a seed up to the earliest touch of the area, or none if it has no touch.
  std::vector<Edge> path_to(int area) const;

 private:
  const ReachableSet* reachable_;
  std::vector<Cost> costs_;
  std::vector<int> parent_edges_;
};

// Returns the nodes on which a player who starts there can first stand.
std::vector<int> landing_nodes(const BotNavData& nav_data, Vec start);

}  // namespace peril
