#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace peril {

// A priority queue of nodes. An entry packs a cost above a node's index, so no two tie.
class NodeHeap {
 public:
  static constexpr unsigned kNodeBits = 23;

  void reserve(std::size_t entries) { entries_.reserve(entries); }
  void clear() { entries_.clear(); }
  bool empty() const { return entries_.empty(); }
  std::int64_t least_cost() const {
    return static_cast<std::int64_t>(entries_.front() >> kNodeBits);
  }

  void push(std::int64_t cost, int node) {
    entries_.push_back(static_cast<std::uint64_t>(cost) << kNodeBits |
                       static_cast<std::uint64_t>(node));
    std::ranges::push_heap(entries_, std::greater());
  }

  // This avoids std::pop_heap, whose branch on the lesser child is mispredicted half of the time.
  int pop() {
    const auto node = static_cast<int>(entries_.front() & ((1U << kNodeBits) - 1));
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < entries_.size(); child = 2 * hole + 1) {
      child += entries_[child + 1] < entries_[child] ? 1 : 0;
      entries_[std::exchange(hole, child)] = entries_[child];
    }
    entries_[hole] = entries_.back();
    entries_.pop_back();
    if (hole < entries_.size())
      std::ranges::push_heap(std::span(entries_).first(hole + 1), std::greater());
    return node;
  }

 private:
  std::vector<std::uint64_t> entries_;
};

}  // namespace peril
