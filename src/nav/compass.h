#pragma once

#include <optional>
#include <vector>

#include "nav/ways.h"

namespace peril {

constexpr Cost kNoWay = Cost{1} << 40U;
// More than any route that does no harm.
constexpr Cost kHarmToll = Cost{1} << 31U;

// How much a traveller minds each node. After a change, a search must be begun again.
class Tastes {
 public:
  static constexpr int kPlainWeight = 256;

  virtual ~Tastes() = default;
  // What the time of an edge into it is multiplied by, in kPlainWeight parts: no fewer than all.
  virtual int weight(const Node& node) const = 0;
};

// The cheapest way from anywhere to the nearest of some targets. It searches backward from them by
// A*, toward the traveller, and goes on from there when it is asked about another node. Its answers
// are those of Dijkstra's method, wherever the traveller is. Its tables are sized once.
class Compass {
 public:
  Compass(const Ways& ways, const Tastes& tastes);

  // For each gate. Set them before a search: kNoWay bars one.
  std::vector<Cost>& tolls() { return tolls_; }

  // Forgets the targets. The next search leans toward that node, if there is one.
  void clear(int traveller = kNowhere);
  bool has_targets() const { return has_targets_; }
  void add_node(int node, Cost toll) { offer(node, toll, nullptr); }
  void add_touch(const Edge& touch, Cost toll);

  // kNoWay if there is none, or none within `limit`.
  Cost cost_from(int node, Cost limit = kNoWay) {
    if (node == kNowhere || (!is_final(node) && !search_for(node, limit))) return kNoWay;
    return marks_[node].cost <= limit ? marks_[node].cost : kNoWay;
  }
  // Null at a target node, and where there is no way.
  const Edge* next_edge(int node) { return cost_from(node) < kNoWay ? marks_[node].next : nullptr; }

 private:
  struct Mark {
    Cost cost = 0;
    const Edge* next = nullptr;
    std::uint32_t search = 0;
    bool is_final = false;
  };

  Cost toll_of(const Edge& edge) const { return tolls_[edge.gate] + (edge.hurts ? kHarmToll : 0); }
  bool is_final(int node) const { return marks_[node].search == search_ && marks_[node].is_final; }
  Cost lean_of(int node) const {
    return traveller_ ? ways_->least_cost(*traveller_, ways_->node(node).cell) : 0;
  }
  bool search_for(int node, Cost limit);
  void offer(int node, Cost cost, const Edge* next);
  void settle_nearest();

  const Ways* ways_;
  const Tastes* tastes_;
  std::vector<Cost> tolls_;
  std::vector<Mark> marks_;
  std::vector<std::uint64_t> heap_;  // An estimate above a node's number, so no two tie.
  std::optional<Cell> traveller_;
  std::uint32_t search_ = 1;
  bool has_targets_ = false;
};

}  // namespace peril
