#include "nav/ways.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "nav/passage.h"

namespace peril {
namespace {

// The edges' numbers in the order of one end, and where each node's part of that starts.
std::pair<std::vector<int>, std::vector<int>> sorted_by(const std::vector<Edge>& edges,
                                                        int Edge::* end, int nodes) {
  std::vector<int> order(edges.size());
  std::vector<int> firsts(nodes + 1);
  for (const Edge& edge : edges) ++firsts[edge.*end];
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  for (auto i = static_cast<int>(edges.size()) - 1; i >= 0; --i) order[--firsts[edges[i].*end]] = i;
  return {std::move(order), std::move(firsts)};
}

}  // namespace

Ways::Ways(Ground ground)
    : ground_(std::move(ground)),
      footprint_(Passage::footprint_of(ground_.half, frame())),
      node_of_cell_(frame().size(), kNowhere),
      touches_(ground_.area_count) {
  const Vec cell = frame().cell_size();
  half_cell_ = {cell.x / 2, cell.y / 2};
  // In the middle of a block of cells that is just large enough; in a side view, on its floor.
  to_node_ = {footprint_.x * cell.x / 2,
              ground_.legs.falls ? cell.y - ground_.half.y : footprint_.y * cell.y / 2};
  (ground_.legs.falls ? build_side_ways : build_top_ways)(*this);
  file_edges();
}

void Ways::add_node(Cell cell) {
  const Vec position = position_of(cell);
  const Box around = Box::around(position, ground_.half + frame().cell_size());
  node_of_cell_[frame().index(cell)] = size();
  nodes_.push_back({position, cell, ground_.hurts(Box::around(position, ground_.half)),
                    ground_.hurts(around), !ground_.legs.falls && !ground_.open.fits(around)});
}

int Ways::gate_for(Gate gate) {
  if (gate.doors.empty()) return 0;
  std::ranges::sort(gate.doors);
  gate.doors.erase(std::ranges::unique(gate.doors).begin(), gate.doors.end());
  const auto place = static_cast<int>(std::ranges::find(gates_, gate) - gates_.begin());
  if (place == std::ssize(gates_)) gates_.push_back(std::move(gate));
  return place;
}

int Ways::add_leap(const Leap& leap) {
  leaps_.push_back(leap);
  return static_cast<int>(leaps_.size()) - 1;
}

void Ways::file_edges() {
  auto [order, firsts] = sorted_by(edges_, &Edge::to, size());
  std::vector<Edge> by_end(edges_.size());
  std::ranges::transform(order, by_end.begin(), [&](int i) { return edges_[i]; });
  edges_ = std::move(by_end);
  first_in_ = std::move(firsts);
  std::tie(out_, first_out_) = sorted_by(edges_, &Edge::from, size());
}

int Ways::locate_footing(const Grid& grid, const Pose& pose) const {
  const Vec at = pose.position();
  if (!pose.has_footing(ground_.legs)) return kNowhere;
  const auto serves = [&](Vec position) {
    const Body body(position, ground_.half);
    return grid.fits(body.box()) &&
           (pose.flight.grounded ? stands(grid, body.box()) : can_climb(grid, body, true));
  };
  int nearest = kNowhere;
  std::int64_t least = INT64_MAX;
  for (const int reach : {0, 1}) {
    for_each_node_near(at, {reach, pose.flight.grounded ? 0 : reach}, [&](int index) {
      const std::int64_t distance = squared_length(nodes_[index].position - at);
      if (distance >= least || !serves(nodes_[index].position)) return;
      nearest = index;
      least = distance;
    });
    if (nearest != kNowhere) break;
  }
  return nearest;
}

}  // namespace peril
