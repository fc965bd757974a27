#include "nav/clearance_grid.h"

#include <limits>

namespace peril {
namespace {

constexpr std::int32_t kUnlabelled = -1;
// Among shapes, a node is sought at up to this many even steps from its block's middle, each way.
constexpr int kNudgeSteps = 4;

}  // namespace

ClearanceGrid::ClearanceGrid(const Grid& grid, Cell footprint, std::optional<Vec> half)
    : layout_(grid.layout()),
      half_(half.value_or(Vec{})),
      footprint_(footprint),
      half_cell_{layout_.cell_size().x / 2, layout_.cell_size().y / 2},
      to_centre_{footprint_.x * layout_.cell_size().x / 2,
                 footprint_.y * layout_.cell_size().y / 2},
      moves_(layout_.size()),
      regions_(layout_.size()),
      nudges_(half ? layout_.size() : 0) {
  find_nodes(grid);
  for (int move = 0; move < kAllMoves; ++move) offsets_[move] = layout_.index(kMoves[move]);
  for (int y = 0; y < layout_.height(); ++y) {
    for (int x = 0; x < layout_.width(); ++x) find_moves(grid, {x, y});
  }
  std::vector<int> stack;
  for (int seed = 0; seed < layout_.size(); ++seed) {
    if (regions_[seed] == kUnlabelled) flood(seed, seed + 1, stack);
  }
}

void ClearanceGrid::find_moves(const Grid& grid, Cell cell) {
  if (!is_open(cell)) return;
  unsigned moves = 0;
#pragma GCC unroll 8
  for (unsigned move = 0; move < kAllMoves; ++move) {
    const Cell to = cell + kMoves[move];
    if (is_open(to) && is_open({to.x, cell.y}) && is_open({cell.x, to.y})) moves |= 1U << move;
  }
  for (unsigned move = 0; move < kAllMoves && !nudges_.empty(); ++move) {
    if ((moves >> move & 1U) == 0) continue;
    const Vec next = centre(layout_.index(cell + kMoves[move]));
    const std::optional<Vec> way = way_between(grid, centre(layout_.index(cell)), next);
    if (!way || (move >= kStraightMoves && way != next)) moves ^= 1U << move;
  }
  moves_[layout_.index(cell)] |= static_cast<std::uint8_t>(moves);
}

void ClearanceGrid::try_to_open(const Grid& grid, Cell node) {
  const int index = layout_.index(node);
  const Cell last = node + footprint_ + Cell{-1, -1};
  if (regions_[index] != 0 || !layout_.contains(last)) return;
  if (nudges_.empty() || !grid.any({node, last}, as_shape(kSolid))) {
    if (!grid.any({node, last}, kSolid)) regions_[index] = kUnlabelled;
    return;
  }
  const Box middle = Box::around(centre(index), half_);
  const Vec step{(half_cell_.x - 1) / kNudgeSteps, (half_cell_.y - 1) / kNudgeSteps};
  if (!grid.touches(middle, kSolid)) {
    regions_[index] = kUnlabelled;
    return;
  }
  for (int y = -kNudgeSteps; y <= kNudgeSteps; ++y) {
    for (int x = -kNudgeSteps; x <= kNudgeSteps; ++x) {
      const Vec nudge{x * step.x, y * step.y};
      const bool is_nearer =
          regions_[index] == 0 || squared_length(nudge) < squared_length(nudges_[index]);
      if (!is_nearer || grid.touches(middle.moved(nudge), kSolid)) continue;
      regions_[index] = kUnlabelled;
      nudges_[index] = nudge;
    }
  }
}

std::optional<Vec> ClearanceGrid::way_between(const Grid& grid, Vec from, Vec to) const {
  const auto is_free = [&](Vec a, Vec b) {
    return !grid.touches(Box::around(a, half_).joined(Box::around(b, half_)), kSolid);
  };
  if (is_free(from, to)) return to;
  for (const Vec corner : {Vec{to.x, from.y}, Vec{from.x, to.y}}) {
    if (corner != from && is_free(from, corner) && is_free(corner, to)) return corner;
  }
  return std::nullopt;
}

int ClearanceGrid::node_among_shapes(const Grid& grid, Vec position) const {
  const int own = node_at(position);
  if (regions_[own] != 0 && way_between(grid, position, centre(own))) return own;
  int nearest = own;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Cell move : kMoves) {
    const Cell cell = layout_.cell_at(own) + move;
    if (!is_open(cell)) continue;
    const Vec place = centre(layout_.index(cell));
    if (squared_length(place - position) >= least || !way_between(grid, position, place)) continue;
    nearest = layout_.index(cell);
    least = squared_length(place - position);
  }
  return nearest;
}

void ClearanceGrid::open(const Grid& grid, std::span<const Cell> cells, Cell corner,
                         std::vector<int>& scratch) {
  const auto for_each_node_by = [&](int border, const auto& visit) {
    for (const Cell opened : cells) {
      const Cell cell = opened - corner;
      for (int y = cell.y - footprint_.y + 1 - border; y <= cell.y + border; ++y) {
        for (int x = cell.x - footprint_.x + 1 - border; x <= cell.x + border; ++x) {
          if (layout_.contains({x, y})) visit(Cell{x, y}, layout_.index({x, y}));
        }
      }
    }
  };
  for_each_node_by(0, [&](Cell node, int /*index*/) { try_to_open(grid, node); });
  for_each_node_by(1, [&](Cell node, int /*index*/) { find_moves(grid, node); });
  for_each_node_by(0, [&](Cell /*node*/, int index) {
    if (regions_[index] == kUnlabelled) flood(index, region_for(index), scratch);
  });
}

// Returns a neighbour's region, which then needs no relabelling, or else a new one. A new region is
// numbered after its node, which is unique because that node was closed until now.
std::int32_t ClearanceGrid::region_for(int opened) const {
  for (int move = 0; move < kStraightMoves; ++move) {
    if (allows(opened, move) && regions_[after(opened, move)] != kUnlabelled)
      return regions_[after(opened, move)];
  }
  return opened + 1;
}

Cell ClearanceGrid::footprint_of(Vec half, const GridLayout& layout) {
  return {(2 * half.x - 1) / layout.cell_size().x + 1, (2 * half.y - 1) / layout.cell_size().y + 1};
}

void ClearanceGrid::find_nodes(const Grid& grid) {
  // For each column, the run of rows from this one down that are wide enough.
  std::vector<int> wide_rows(layout_.width());
  for (int y = layout_.height() - 1; y >= 0; --y) {
    int open_cells = 0;
    for (int x = layout_.width() - 1; x >= 0; --x) {
      open_cells = grid.is({x, y}, nudges_.empty() ? kSolid : kSolid | as_shape(kSolid))
                       ? 0
                       : open_cells + 1;
      wide_rows[x] = open_cells >= footprint_.x ? wide_rows[x] + 1 : 0;
      if (wide_rows[x] >= footprint_.y) regions_[layout_.index({x, y})] = kUnlabelled;
      if (!nudges_.empty()) try_to_open(grid, {x, y});
    }
  }
}

void ClearanceGrid::flood(int seed, std::int32_t region, std::vector<int>& stack) {
  regions_[seed] = region;
  for (stack.assign(1, seed); !stack.empty();) {
    const int node = stack.back();
    stack.pop_back();
    for (int move = 0; move < kStraightMoves; ++move) {
      if (!allows(node, move) || regions_[after(node, move)] == region) continue;
      regions_[after(node, move)] = region;
      stack.push_back(after(node, move));
    }
  }
}

std::optional<int> ClearanceGrid::reachable_beside(int from, Vec target) const {
  const Cell middle = layout_.cell_at(node_at(target));
  std::optional<int> nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int y = middle.y - footprint_.y; y <= middle.y + footprint_.y; ++y) {
    for (int x = middle.x - footprint_.x; x <= middle.x + footprint_.x; ++x) {
      if (!layout_.contains({x, y})) continue;
      const int node = layout_.index({x, y});
      if (!connects(from, node) || squared_length(centre(node) - target) >= least) continue;
      nearest = node;
      least = squared_length(centre(node) - target);
    }
  }
  return nearest;
}

}  // namespace peril
