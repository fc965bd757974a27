#pragma once

#include <cstdint>
#include <deque>
#include <ranges>
#include <span>
#include <vector>

#include "character/pace.h"
#include "nav/clearance_grid.h"
#include "nav/nav_config.h"
#include "nav/nav_link.h"
#include "nav/tolerance.h"

namespace peril {

// A cost is a time, in units of 1 / kCostPerTick ticks.
using Cost = std::int64_t;
constexpr Cost kCostPerTick = 64;

constexpr int kNowhere = -1;
constexpr int kNoEdge = INT32_MIN;

// The doors that an edge needs to be open, or shut.
struct DoorCondition {
  std::vector<int> doors;
  bool wants_shut = false;  // The move stands on the doors, or rebounds from them.

  friend auto operator<=>(const DoorCondition&, const DoorCondition&) = default;
};

struct Edge {
  int from = 0;
  int to = 0;  // This is kNowhere for a touch that ends in a fall out of the map.
  std::int32_t cost = 0;
  int link = -1;           // An index of a link. In a top view only touches have one.
  int door_condition = 0;  // An index of a DoorCondition. The first has no doors.
  bool hurts = false;
  bool is_touch = false;
  Tolerance tolerance;
  int id = 0;  // A search keeps only this, and gets the rest from NavGraph::edge().
};

// A place where the body can stay. There is at most one for each cell, besides those on platforms.
struct Node {
  Vec position;
  Cell cell;
  bool hurts = false;
  bool is_beside_hazard = false;
  bool is_beside_wall = false;
  int obstacles = 0;     // An index into the top view's obstacle table, whose first entry is clear.
  int floor = kNowhere;  // Only a side view has floors.
};

// A stretch of a side view that can be walked safely from end to end, or a ladder, or a platform at
// one place of its round.
struct Floor {
  std::vector<int> nodes;  // from left to right, or from the top down
  Box bounds;              // The body's centre stays in this box, whose high sides are included.
  std::array<Vec, 2> ends;
  std::array<bool, 2> is_edge{};  // The floor drops away at that end, or leads onto a spring.
  bool is_ladder = false;
  int platform = kNoPlatform;
  Tick tick = 0;           // The platform is here after this tick.
  std::vector<int> areas;  // A walk along it touches these. They are sorted.

  bool has_area(int area) const { return std::ranges::binary_search(areas, area); }
};

// The graph of everywhere that one body can go, in either view.
class NavGraph {
 public:
  explicit NavGraph(NavConfig config);
  // Its links point into it, so it cannot be copied.
  NavGraph(const NavGraph&) = delete;
  NavGraph& operator=(const NavGraph&) = delete;

  const NavConfig& config() const { return config_; }
  const GridLayout& layout() const { return config_.open.layout(); }
  int size() const { return static_cast<int>(nodes_.size()); }
  const Node& node(int index) const { return nodes_[index]; }
  const NavLink& link(int index) const { return links_[index]; }
  const NavLink& link(const Edge& edge) const { return links_[edge.link]; }
  const Pace& pace(bool runs) const { return paces_[runs ? 1 : 0]; }
  const std::vector<DoorCondition>& door_conditions() const { return door_conditions_; }
  // An upper bound on the number of edges.
  std::size_t max_edges() const { return clearance_ ? nodes_.size() * kAllMoves : edges_.size(); }

  // Each of these visits the edges in the order of the node at their other end.
  template <class Visit>
  void for_each_edge_into(int index, Visit visit) const {
    if (clearance_) return for_each_grid_edge(*clearance_, index, /*is_outward=*/false, visit);
    for (int i = first_in_[index]; i < first_in_[index + 1]; ++i) visit(edges_[i]);
  }
  template <class Visit>
  void for_each_edge_from(int index, Visit visit) const {
    if (clearance_) return for_each_grid_edge(*clearance_, index, /*is_outward=*/true, visit);
    for (int i = first_out_[index]; i < first_out_[index + 1]; ++i) visit(edges_[out_[i]]);
  }
  Edge edge(int id) const {
    if (id < 0) return *touches_by_id_[-1 - id];
    if (!clearance_) return edges_[id];
    return grid_edge(*clearance_, id / 2 / kAllMoves, id / 2 % kAllMoves, id % 2 != 0);
  }
  // Whether every edge has a twin that leads back.
  bool is_undirected() const { return clearance_.has_value(); }
  // The moves that touch an area: the best one from each node that has any.
  std::span<const Edge> touches(int area) const { return touches_[area]; }

  const std::vector<Floor>& floors() const { return floors_; }
  const Floor& floor_of(int node) const { return floors_[nodes_[node].floor]; }
  const BoxIndex& floor_index() const { return floor_index_; }
  int nearest_node_on(const Floor& floor, Fixed x) const;
  // Where the body stands on that floor at that x.
  Vec place_on(const Floor& floor, Fixed x) const;
  // The positions at which a body can catch that ladder. It is empty for any other floor.
  Box grab_box(const Floor& floor) const {
    if (!floor.is_ladder) return {};
    return {floor.bounds.low - half_cell_, floor.bounds.high + half_cell_ + Vec{0, config_.half.y}};
  }
  bool is_on_platform(int node) const {
    return !platform_nodes_.empty() && node >= platform_nodes_.front().first;
  }
  auto nodes_of_platform(int platform) const {
    const auto [first, count] = platform_nodes_[platform];
    return std::views::iota(first, first + count);
  }
  int node_on_platform(int platform, Tick tick) const;

  // The A* heuristic between two nodes. It is consistent: along any edge it changes by less than
  // the edge costs.
  Cost heuristic(Cell from, Cell to) const {
    const int across = std::abs(from.x - to.x);
    const int down = std::abs(from.y - to.y);
    return across * min_cost_x_ + down * min_cost_y_ - std::min(across, down) * diagonal_saving_;
  }

  // Returns the node that a body is at, or kNowhere in mid-air. `grid` may have any doors open,
  // and has its platforms as they are after that tick of the level.
  int locate(const Grid& grid, const CharacterState& state, Tick tick) const {
    if (!clearance_) return locate_footing(grid, state, tick);
    return node_of_cell_[clearance_->node_of(grid, state.position())];
  }
  // In a top view, where a body at that node should head to get round any shapes to `next`.
  Vec waypoint(const Grid& grid, Vec position, int node, Vec next) const {
    return clearance_
               ? clearance_->waypoint(grid, position, layout().index(nodes_[node].cell), next)
               : next;
  }
  // Calls visit(node) for each node within `reach` cells of a position along each axis.
  template <class Visit>
  void for_each_node_near(Vec position, Cell reach, Visit visit) const {
    const auto [first, last] = layout().cells_around(cell_of(position), reach);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        if (const int index = node_of_cell_[layout().index({x, y})]; index != kNowhere)
          visit(index);
      }
    }
  }

 private:
  friend class TopGraphBuilder;
  friend class SideGraphBuilder;

  // What a move from a node near a door or a hazard runs into.
  struct Obstacle {
    int door_condition = 0;
    bool hurts = false;
  };

  // A move costs the same and meets the same obstacles in both directions.
  [[gnu::always_inline]] Edge grid_edge(const ClearanceGrid& grid, int index, int move,
                                        bool is_outward) const {
    const Node& here = nodes_[index];
    const int other = node_of_cell_[grid.after(layout().index(here.cell), move)];
    const Obstacle obstacle = obstacles_[here.obstacles][move];
    return {.from = is_outward ? index : other,
            .to = is_outward ? other : index,
            .cost = move_costs_[move],
            .door_condition = obstacle.door_condition,
            .hurts = obstacle.hurts,
            .id = 2 * (index * kAllMoves + move) + (is_outward ? 1 : 0)};
  }
  template <class Visit>
  void for_each_grid_edge(const ClearanceGrid& grid, int index, bool is_outward,
                          Visit visit) const {
    if (config_.character.speed == 0) return;
    const int cell = layout().index(nodes_[index].cell);
#pragma GCC unroll 8
    for (const int move : {6, 3, 7, 2, 0, 5, 1, 4}) {
      if (grid.allows(cell, move)) visit(grid_edge(grid, index, move, is_outward));
    }
  }

  // The cell whose node, if it has one, is nearest.
  Cell cell_of(Vec position) const {
    return layout().nearest_cell(position - to_node_ + half_cell_);
  }
  Vec position_of(Cell cell) const { return layout().box(cell).low + to_node_; }
  int locate_footing(const Grid& grid, const CharacterState& state, Tick tick) const;
  int locate_on_level(const Grid& grid, const CharacterState& state) const;
  void add_node(Cell cell, Vec position);
  int door_condition_for(DoorCondition door_condition);
  int add_link(const NavLink& link);
  void index_edges();

  NavConfig config_;
  std::array<Pace, 2> paces_;
  Cell footprint_;
  Vec half_cell_;
  Vec to_node_;  // The offset from a cell's corner to its node.
  // The heuristic's costs for one cell. They stay 0 in a side view.
  Cost min_cost_x_ = 0;
  Cost min_cost_y_ = 0;
  Cost diagonal_saving_ = 0;
  std::vector<Node> nodes_;
  std::vector<int> node_of_cell_;
  // A top view stores no edges. They are the moves of the same grid that enemies find paths on.
  std::optional<ClearanceGrid> clearance_;
  std::array<std::int32_t, kAllMoves> move_costs_{};
  std::vector<std::array<Obstacle, kAllMoves>> obstacles_{1};
  // A side view's edges are sorted by the node that they lead to.
  std::vector<Edge> edges_;
  std::vector<int> first_in_;
  std::vector<int> out_;
  std::vector<int> first_out_;
  std::vector<NavLink> links_;
  std::deque<std::vector<Leg>> legs_;
  std::vector<Floor> floors_;
  BoxIndex floor_index_;
  // For each platform, its first node and how many it has.
  std::vector<std::pair<int, int>> platform_nodes_;
  std::vector<DoorCondition> door_conditions_{DoorCondition{}};
  std::vector<std::vector<Edge>> touches_;
  std::vector<const Edge*> touches_by_id_;  // Their ids count down from -1.
};

// These two fill in the nodes and the edges.
void build_top_graph(NavGraph& graph);
void build_side_graph(NavGraph& graph);

// Numbers the strongly connected components of the harmless edges. The numbers are in topological
// order, so a harmless edge never leads to a lower one.
std::vector<int> find_regions(const NavGraph& graph, bool through_doors);

}  // namespace peril
