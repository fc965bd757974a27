#include "nav/compass.h"

#include <algorithm>
#include <functional>

namespace peril {
namespace {

constexpr unsigned kNodeBits = 23;

}  // namespace

Compass::Compass(const Ways& ways, const Tastes& tastes)
    : ways_(&ways), tastes_(&tastes), tolls_(ways.gates().size()), marks_(ways.size()) {
  std::size_t offers = ways.edge_count() + ways.size();
  for (int area = 0; area < ways.ground().area_count; ++area) offers += ways.touches(area).size();
  heap_.reserve(offers);
}

void Compass::clear() {
  heap_.clear();
  has_targets_ = false;
  if (++search_ != 0) return;
  std::ranges::fill(marks_, Mark{});
  search_ = 1;
}

void Compass::add_touch(const Edge& touch, Cost toll) {
  offer(touch.from, touch.cost + toll_of(touch) + toll, &touch);
}

void Compass::offer(int node, Cost cost, const Edge* next) {
  Mark& mark = marks_[node];
  if (cost >= (mark.search == search_ ? mark.cost : kNoWay)) return;
  has_targets_ = true;
  mark = {cost, next, search_};
  heap_.push_back(static_cast<std::uint64_t>(cost) << kNodeBits | static_cast<std::uint64_t>(node));
  std::ranges::push_heap(heap_, std::greater());
}

void Compass::settle_nearest() {
  const auto node = static_cast<int>(heap_.front() & ((1U << kNodeBits) - 1));
  std::ranges::pop_heap(heap_, std::greater());
  heap_.pop_back();
  Mark& mark = marks_[node];
  if (mark.is_final) return;
  mark.is_final = true;
  const Cost weight = tastes_->weight(ways_->node(node));
  for (const Edge& edge : ways_->edges_into(node))
    offer(edge.from, mark.cost + edge.cost * weight / Tastes::kPlainWeight + toll_of(edge), &edge);
}

Cost Compass::cost_from(int node, Cost limit) {
  if (node == kNowhere) return kNoWay;
  const Mark& mark = marks_[node];
  while (mark.search != search_ || !mark.is_final) {
    if (heap_.empty() || static_cast<Cost>(heap_.front() >> kNodeBits) > limit) return kNoWay;
    settle_nearest();
  }
  return mark.cost <= limit ? mark.cost : kNoWay;
}

}  // namespace peril
