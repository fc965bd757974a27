#include "nav/path_search.h"

#include <utility>

#include "core/assert.h"

namespace peril {

PathSearch::PathSearch(const NavGraph& graph, const CostFilter& filter)
    : graph_(&graph),
      filter_(&filter),
      penalties_(graph.door_conditions().size()),
      labels_(graph.size()) {
  PERIL_ASSERT(graph.size() <= 1 << NodeHeap::kNodeBits);
  std::size_t capacity = graph.max_edges() + graph.size();
  for (int area = 0; area < graph.config().area_count; ++area)
    capacity += graph.touches(area).size();
  heap_.reserve(capacity);
}

void PathSearch::clear(int agent) {
  agent_cell_.reset();
  if (agent != kNowhere) agent_cell_ = graph_->node(agent).cell;
  heap_.clear();
  has_targets_ = false;
  if (++generation_ <= INT32_MAX) return;
  labels_ = ZeroedArray<Label>(graph_->size());
  generation_ = 1;
}

void PathSearch::add_touch(const Edge& touch, Cost penalty) {
  relax(touch.from, touch.cost + penalty_of(touch) + penalty, touch.id);
}

void PathSearch::relax(int node, Cost cost, int next) {
  Label& label = labels_[node];
  if (cost >= (label.generation == generation_ ? label.cost : kNoPath)) return;
  has_targets_ = true;
  label = {cost, next, generation_ & INT32_MAX, 0};
  heap_.push(cost + heuristic_of(node), node);
}

[[gnu::flatten]] void PathSearch::settle_nearest() {
  const int node = heap_.pop();
  Label& label = labels_[node];
  if (label.is_final != 0) return;
  label.is_final = 1;
  const auto weight = static_cast<std::uint64_t>(filter_->weight(graph_->node(node)));
  const Cost so_far = label.cost;
  graph_->for_each_edge_into(node, [&](const Edge& edge) {
    // The heuristic is consistent, so no later edge betters a final label.
    if (is_final(edge.from)) return;
    Label& other = labels_[edge.from];
    const Cost cost =
        so_far + static_cast<Cost>(edge.cost * weight / CostFilter::kUnitWeight) + penalty_of(edge);
    const Cost known = other.generation == generation_ ? other.cost : INT64_MAX;
    if (cost < known) return relax(edge.from, cost, edge.id);
    if (cost > known || other.next < 0) return;
    // A tie goes to the edge that Dijkstra's algorithm would have found first.
    const int rival = graph_->edge(other.next).to;
    if (std::pair(label.cost, node) < std::pair(labels_[rival].cost, rival)) other.next = edge.id;
  });
}

bool PathSearch::search_for(int node, Cost limit) {
  const Cost max_estimate = limit + heuristic_of(node);
  while (!is_final(node)) {
    if (heap_.empty() || heap_.least_cost() > max_estimate) return false;
    settle_nearest();
  }
  return true;
}

}  // namespace peril
