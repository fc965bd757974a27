#pragma once

#include <optional>
#include <vector>

#include "core/zeroed_array.h"
#include "nav/nav_graph.h"
#include "nav/node_heap.h"

namespace peril {

constexpr Cost kNoPath = Cost{1} << 40U;
// This exceeds the cost of any harmless route.
constexpr Cost kHarmPenalty = Cost{1} << 31U;

// Weights the cost of entering each node. After a weight changes, the search must be cleared.
class CostFilter {
 public:
  static constexpr int kUnitWeight = 256;

  virtual ~CostFilter() = default;
  // Edges into the node cost weight / kUnitWeight times their time. The weight must be at least
  // kUnitWeight.
  virtual int weight(const Node& node) const = 0;
  // This is added to the cost of the edge.
  virtual Cost toll(const Edge& /*edge*/) const { return 0; }
};

// Finds the cheapest path from any node to the nearest of some targets. It runs A* backward from
// the targets toward the agent, and resumes when asked about another node. Its answers equal those
// of Dijkstra's algorithm, wherever the agent is. Its tables are allocated once.
class PathSearch {
 public:
  PathSearch(const NavGraph& graph, const CostFilter& filter);

  // The extra cost of each door condition. Set them before a search; kNoPath bars the edges.
  std::vector<Cost>& penalties() { return penalties_; }

  // Removes the targets. The next search's heuristic aims at the `agent` node, if one is given.
  void clear(int agent = kNowhere);
  bool has_targets() const { return has_targets_; }
  void add_node(int node, Cost penalty) { relax(node, penalty, kNoEdge); }
  void add_touch(const Edge& touch, Cost penalty);

  // Returns kNoPath if there is no path within `limit`.
  Cost cost_from(int node, Cost limit = kNoPath) {
    if (node == kNowhere || (!is_final(node) && !search_for(node, limit))) return kNoPath;
    return labels_[node].cost <= limit ? labels_[node].cost : kNoPath;
  }
  // What a tick of travel costs at that node.
  Cost tick_cost_at(int node) const {
    return kCostPerTick * filter_->weight(graph_->node(node)) / CostFilter::kUnitWeight;
  }
  // There is no next edge at a target node, or where there is no path.
  std::optional<Edge> next_edge(int node) {
    if (cost_from(node) == kNoPath || labels_[node].next == kNoEdge) return std::nullopt;
    return graph_->edge(labels_[node].next);
  }

 private:
  struct Label {
    Cost cost;
    int next;  // the id of an edge
    std::uint32_t generation : 31;
    std::uint32_t is_final : 1;
  };

  Cost penalty_of(const Edge& edge) const {
    return penalties_[edge.door_condition] + (edge.hurts ? kHarmPenalty : 0) +
           (edge.link < 0 ? 0 : filter_->toll(edge));
  }
  bool is_final(int node) const {
    return labels_[node].generation == generation_ && labels_[node].is_final != 0;
  }
  Cost heuristic_of(int node) const {
    return agent_cell_ ? graph_->heuristic(*agent_cell_, graph_->node(node).cell) : 0;
  }
  bool search_for(int node, Cost limit);
  void relax(int node, Cost cost, int next);
  void settle_nearest();

  const NavGraph* graph_;
  const CostFilter* filter_;
  std::vector<Cost> penalties_;
  ZeroedArray<Label> labels_;
  NodeHeap heap_;
  std::optional<Cell> agent_cell_;
  std::uint32_t generation_ = 1;
  bool has_targets_ = false;
};

}  // namespace peril
