#include <algorithm>

#include "nav/passage.h"
#include "nav/ways.h"

namespace peril {

// A node for each block of open cells, and an edge to each of its eight neighbours.
class TopWays {
 public:
  explicit TopWays(Ways& ways)
      : ways_(&ways), ground_(&ways.ground_), passage_(ground_->open, ways.footprint_) {}

  void build() {
    const Frame& frame = ways_->frame();
    bound_costs(frame.cell_size());
    for (int cell = 0; cell < frame.size(); ++cell) {
      if (passage_.is_open(frame.cell_at(cell))) ways_->add_node(frame.cell_at(cell));
    }
    for (int cell = 0; cell < frame.size(); ++cell) {
      const int from = ways_->node_of_cell_[cell];
      if (from == kNowhere) continue;
      add_touches(from);
      for (int move = 0; move < kAllMoves && ground_->legs.speed > 0; ++move) {
        if (!passage_.allows(cell, move)) continue;
        const int to = ways_->node_of_cell_[passage_.after(cell, move)];
        ways_->edges_.push_back(edge(from, to, ways_->node(to).position));
      }
    }
  }

 private:
  // Keeps a bound on the cost across the largest map within what a Compass can hold.
  static constexpr Cost kMostBound = Cost{1} << 20U;

  Cost whole_cost_of(Vec step) const {
    return length(step) * kCostPerTick / std::max(1, ground_->legs.speed);
  }

  void bound_costs(Vec cell) {
    const auto bound = [&](Vec step) { return std::min(whole_cost_of(step), kMostBound); };
    ways_->least_across_ = bound({cell.x, 0});
    ways_->least_down_ = bound({0, cell.y});
    ways_->diagonal_saving_ =
        std::max<Cost>(0, ways_->least_across_ + ways_->least_down_ - bound(cell));
  }

  Edge edge(int from, int to, Vec end) {
    const Vec start = ways_->node(from).position;
    const Box swept = Box::around(start, ground_->half).joined(Box::around(end, ground_->half));
    Gate gate;
    ground_->doors.for_each_at(swept, [&](int door) { gate.doors.push_back(door); });
    const Cost cost = whole_cost_of(end - start) + 1;
    return {.from = from,
            .to = to,
            .cost = static_cast<std::int32_t>(std::min<Cost>(cost, INT32_MAX)),
            .gate = ways_->gate_for(std::move(gate)),
            .hurts = ground_->hurts(swept)};
  }

  // The body need not stay in the middle of its block, so it can touch all that is inside that.
  void add_touches(int from) {
    const Vec centre = ways_->node(from).position;
    const Vec half = ground_->half;
    const Box room = Box::around(centre, ways_->to_node_ - half);
    ground_->areas.for_each_item_at(room.grown(half), [&](const BoxIndex::Item& area) {
      const Vec end = room.nearest_to(area.box.grown({half.x / 2, half.y / 2}).nearest_to(centre));
      Edge touch = edge(from, from, end);
      touch.is_touch = true;
      touch.leap = ways_->add_leap({centre, end});
      ways_->touches_[area.owner].push_back(touch);
    });
  }

  Ways* ways_;
  const Ground* ground_;
  Passage passage_;
};

void build_top_ways(Ways& ways) { TopWays(ways).build(); }

}  // namespace peril
