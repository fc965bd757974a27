#include "nav/nav_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "character/floors.h"
#include "character/riding.h"
#include "character/slopes.h"
#include "nav/clearance_grid.h"

namespace peril {
namespace {

// Counting-sorts the edges by one end. Returns their indices, and where each node's range starts.
std::pair<std::vector<int>, std::vector<int>> sorted_by(const std::vector<Edge>& edges,
                                                        int Edge::* end, int nodes) {
  std::vector<int> order(edges.size());
  std::vector<int> starts(nodes + 1);
  for (const Edge& edge : edges) ++starts[edge.*end];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto i = static_cast<int>(edges.size()) - 1; i >= 0; --i) order[--starts[edges[i].*end]] = i;
  return {std::move(order), std::move(starts)};
}

bool is_passable(const Edge& edge, bool through_doors) {
  return !edge.hurts && (through_doors || edge.door_condition == 0);
}

// Returns the nodes in depth-first post-order.
std::vector<int> post_order(const NavGraph& graph, bool through_doors) {
  std::vector<int> order;
  std::vector<bool> seen(graph.size());
  std::vector<int> stack;  // An entry is a node to enter, or the complement of one to leave.
  for (int root = 0; root < graph.size(); ++root) {
    for (stack.push_back(root); !stack.empty();) {
      const int node = stack.back();
      stack.pop_back();
      if (node < 0) order.push_back(-node - 1);
      if (node < 0 || seen[node]) continue;
      seen[node] = true;
      stack.push_back(-node - 1);
      graph.for_each_edge_from(node, [&](const Edge& edge) {
        if (is_passable(edge, through_doors) && !seen[edge.to]) stack.push_back(edge.to);
      });
    }
  }
  return order;
}

}  // namespace

NavGraph::NavGraph(NavConfig config)
    : config_(std::move(config)),
      paces_{pace_of(config_.character, false), pace_of(config_.character, true)},
      footprint_(ClearanceGrid::footprint_of(config_.half, layout())),
      node_of_cell_(layout().size(), kNowhere),
      touches_(config_.area_count) {
  const Vec cell = layout().cell_size();
  half_cell_ = {cell.x / 2, cell.y / 2};
  // In the middle of a block of cells that is just large enough; in a side view, on its floor.
  to_node_ = {footprint_.x * cell.x / 2,
              config_.character.falls ? cell.y - config_.half.y : footprint_.y * cell.y / 2};
  (config_.character.falls ? build_side_graph : build_top_graph)(*this);
  index_edges();
}

void NavGraph::add_node(Cell cell, Vec position) {
  const Box around = Box::around(position, config_.half + layout().cell_size());
  const Box near = Box::around(position, config_.half + config_.half);
  node_of_cell_[layout().index(cell)] = size();
  nodes_.push_back({position, cell, config_.hurts(Box::around(position, config_.half)),
                    config_.hurts(around), !config_.character.falls && !config_.open.fits(near)});
}

int NavGraph::door_condition_for(DoorCondition door_condition) {
  if (door_condition.doors.empty()) return 0;
  std::ranges::sort(door_condition.doors);
  door_condition.doors.erase(std::ranges::unique(door_condition.doors).begin(),
                             door_condition.doors.end());
  const auto index = static_cast<int>(std::ranges::find(door_conditions_, door_condition) -
                                      door_conditions_.begin());
  if (index == std::ssize(door_conditions_)) door_conditions_.push_back(std::move(door_condition));
  return index;
}

int NavGraph::add_link(const NavLink& link) {
  links_.push_back(link);
  return static_cast<int>(links_.size()) - 1;
}

void NavGraph::index_edges() {
  for (std::vector<Edge>& touches : touches_) {
    for (Edge& touch : touches) {
      touches_by_id_.push_back(&touch);
      touch.id = -static_cast<int>(touches_by_id_.size());
    }
  }
  if (clearance_) return;
  auto [order, starts] = sorted_by(edges_, &Edge::to, size());
  std::vector<Edge> by_end(edges_.size());
  std::ranges::transform(order, by_end.begin(), [&](int i) { return edges_[i]; });
  edges_ = std::move(by_end);
  for (int id = 0; id < std::ssize(edges_); ++id) edges_[id].id = id;
  first_in_ = std::move(starts);
  std::tie(out_, first_out_) = sorted_by(edges_, &Edge::from, size());
}

int NavGraph::nearest_node_on(const Floor& floor, Fixed x) const {
  const auto x_of = [&](int node) { return nodes_[node].position.x; };
  const auto after = std::ranges::lower_bound(floor.nodes, x, {}, x_of);
  if (after == floor.nodes.end()) return floor.nodes.back();
  return after != floor.nodes.begin() && x - x_of(after[-1]) < x_of(*after) - x ? after[-1]
                                                                                : *after;
}

Vec NavGraph::place_on(const Floor& floor, Fixed x) const {
  if (floor.bounds.low.y == floor.bounds.high.y) return {x, floor.bounds.low.y};
  Body body(nodes_[nearest_node_on(floor, x)].position, config_.half);
  walk(config_.open, config_.character.slopes, {x - body.position().x, 0}, true, body);
  return body.position();
}

int NavGraph::node_on_platform(int platform, Tick tick) const {
  const MotionPath& path = config_.platforms[platform].path;
  const auto [first, count] = platform_nodes_[platform];
  if (count == 1) return first;
  return first + static_cast<int>(std::int64_t{std::max(0, tick - path.delay()) % path.period()} *
                                  count / path.period());
}

int NavGraph::locate_footing(const Grid& grid, const CharacterState& state, Tick tick) const {
  if (!state.has_footing(config_.character)) return kNowhere;
  for (int index = 0; index < std::ssize(grid.platforms()) && !platform_nodes_.empty(); ++index) {
    if (rides(config_.character, state, grid.platforms()[index].box) &&
        !stands(config_.open, state.body.box()))
      return node_on_platform(index, tick);
  }
  return locate_on_level(grid, state);
}

int NavGraph::locate_on_level(const Grid& grid, const CharacterState& state) const {
  const Vec at = state.position();
  // Most bodies stand level with the node of their own cell.
  if (const int own = node_of_cell_[layout().index(cell_of(at))];
      own != kNowhere && nodes_[own].position.y == at.y && config_.doors.empty() && grid.is_plain())
    return own;
  const auto has_footing_at = [&](Vec position) {
    const Body body(position, config_.half);
    return grid.fits(body.box()) &&
           (state.grounded ? stands(grid, body.box()) : can_climb(grid, body, true));
  };
  int nearest = kNowhere;
  std::int64_t least = INT64_MAX;
  for (const int reach : {0, 1}) {
    for_each_node_near(at, {reach, state.grounded && !grid.shapes() ? 0 : reach}, [&](int index) {
      const std::int64_t distance = squared_length(nodes_[index].position - at);
      if (distance >= least || !has_footing_at(nodes_[index].position)) return;
      nearest = index;
      least = distance;
    });
    if (nearest != kNowhere) break;
  }
  return nearest;
}

// Kosaraju's algorithm. In an undirected graph any order of the roots will do.
[[gnu::flatten]] std::vector<int> find_regions(const NavGraph& graph, bool through_doors) {
  const std::vector<int> order =
      graph.is_undirected() ? std::vector<int>() : post_order(graph, through_doors);
  std::vector<int> regions(graph.size(), kNowhere);
  std::vector<int> stack;
  int count = 0;
  for (int i = graph.size() - 1; i >= 0; --i) {
    const int root = order.empty() ? i : order[i];
    if (regions[root] != kNowhere) continue;
    const int region = regions[root] = count++;
    for (stack.push_back(root); !stack.empty();) {
      const int node = stack.back();
      stack.pop_back();
      graph.for_each_edge_into(node, [&](const Edge& edge) {
        if (!is_passable(edge, through_doors) || regions[edge.from] != kNowhere) return;
        regions[edge.from] = region;
        stack.push_back(edge.from);
      });
    }
  }
  return regions;
}

}  // namespace peril
