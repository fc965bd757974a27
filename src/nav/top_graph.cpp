#include <algorithm>

#include "nav/clearance_grid.h"
#include "nav/nav_graph.h"

namespace peril {

// Makes a node for each block of open cells, and notes which of its moves meet doors or hazards.
class TopGraphBuilder {
 public:
  explicit TopGraphBuilder(NavGraph& graph) : graph_(&graph), config_(&graph.config_) {}

  void build() {
    const GridLayout& layout = graph_->layout();
    const ClearanceGrid& grid =
        graph_->clearance_.emplace(ClearanceGrid::for_body(config_->open, config_->half));
    bound_costs(layout.cell_size());
    for (int move = 0; move < kAllMoves; ++move)
      graph_->move_costs_[move] = edge_cost_of(step_of(move));
    graph_->nodes_.reserve(layout.size());
    for (int cell = 0; cell < layout.size(); ++cell) {
      if (!grid.is_open(layout.cell_at(cell))) continue;
      graph_->add_node(layout.cell_at(cell), grid.centre(cell));
      add_touches(graph_->size() - 1);
      add_obstacles(grid, cell);
    }
  }

 private:
  // This cap keeps the heuristic across the largest map within what a PathSearch can hold.
  static constexpr Cost kMaxBound = Cost{1} << 20U;

  Cost whole_cost_of(Vec step) const {
    return length(step) * kCostPerTick / std::max(1, graph_->pace(false).speed);
  }

  std::int32_t edge_cost_of(Vec step) const {
    return static_cast<std::int32_t>(std::min<Cost>(whole_cost_of(step) + 1, INT32_MAX));
  }

  Vec step_of(int move) const {
    const Vec cell = graph_->layout().cell_size();
    return {kMoves[move].x * cell.x, kMoves[move].y * cell.y};
  }

  void add_obstacles(const ClearanceGrid& grid, int cell) {
    Node& node = graph_->nodes_.back();
    const Box around = Box::around(node.position, config_->half + graph_->layout().cell_size());
    if (!node.is_beside_hazard && !config_->doors.any_at(around)) return;
    node.obstacles = static_cast<int>(graph_->obstacles_.size());
    auto& obstacles = graph_->obstacles_.emplace_back();
    for (int move = 0; move < kAllMoves; ++move) {
      if (!grid.allows(cell, move)) continue;
      const Edge swept = edge(graph_->size() - 1, kNowhere, grid.centre(grid.after(cell, move)));
      obstacles[move] = {swept.door_condition, swept.hurts};
    }
  }

  void bound_costs(Vec cell) {
    const auto bound = [&](Vec step) { return std::min(whole_cost_of(step), kMaxBound); };
    graph_->min_cost_x_ = bound({cell.x, 0});
    graph_->min_cost_y_ = bound({0, cell.y});
    graph_->diagonal_saving_ =
        std::max<Cost>(0, graph_->min_cost_x_ + graph_->min_cost_y_ - bound(cell));
  }

  Edge edge(int from, int to, Vec end) {
    const Vec start = graph_->node(from).position;
    const Box swept = Box::around(start, config_->half).joined(Box::around(end, config_->half));
    DoorCondition door_condition;
    config_->doors.for_each_at(swept, [&](int door) { door_condition.doors.push_back(door); });
    return {.from = from,
            .to = to,
            .cost = edge_cost_of(end - start),
            .door_condition = graph_->door_condition_for(std::move(door_condition)),
            .hurts = config_->hurts(swept)};
  }

  // The body may move about inside its block, so it can touch anything inside the block.
  void add_touches(int from) {
    const Vec centre = graph_->node(from).position;
    const Vec half = config_->half;
    const Box free_bounds = Box::around(centre, graph_->to_node_ - half);
    config_->areas.for_each_item_at(free_bounds.grown(half), [&](const BoxIndex::Item& area) {
      Vec end = free_bounds.nearest_to(area.box.grown({half.x / 2, half.y / 2}).nearest_to(centre));
      if (config_->open.shapes()) {
        Body body(centre, half);
        body.slide(config_->open, end - centre);
        if (!body.box().overlaps(area.box)) return;
        end = body.position();
      }
      Edge touch = edge(from, from, end);
      touch.is_touch = true;
      touch.link = graph_->add_link({NavLink::Kind::walk, centre, end});
      graph_->touches_[area.owner].push_back(touch);
    });
  }

  NavGraph* graph_;
  const NavConfig* config_;
};

void build_top_graph(NavGraph& graph) { TopGraphBuilder(graph).build(); }

}  // namespace peril
