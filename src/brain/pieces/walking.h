#pragma once

#include "brain/pieces/common.h"
#include "world/moves.h"

// What the pieces that choose a place and go there share.
namespace peril {

constexpr unsigned kWalk = Piece::kDeed | Piece::kLasts | Piece::kFindsPaths;

inline Field within_field() {
  return {"within", Type::length, R"("6 tiles")", "How far it looks, along a path."};
}

inline void walk_to(Turn& turn, const std::optional<Target>& target, Fixed speed,
                    bool is_quarry = false) {
  if (!target) return;
  const Vec from = turn.self->position();
  move_along_path(turn.world, *turn.self, target->position, speed);
  // Waiting at a gap or a ledge for someone beyond it is no fault of the level's.
  if (!(target->actor || is_quarry) || turn.self->headway != Headway::blocked)
    turn.note_move(from, speed);
}

// Calls visit(position, cost) for each place within `reach` where the actor could stand, row by
// row.
template <class Visit>
void for_each_place(Turn& turn, Fixed reach, Visit visit) {
  const Actor& self = *turn.self;
  const Frame& level = turn.world.grid().frame();
  const Grid& ground = turn.world.grid_for(*self.build);
  const Frame& frame = ground.frame();
  const int radius = std::min(reach / level.cell_size().x, std::max(level.width(), level.height()));
  const auto most = static_cast<PathCost>(radius) * kStraightStep;
  const Passage* passage = self.build->passage == kNoPassage
                               ? nullptr
                               : &turn.world.layout_for(self.slot).passages()[self.build->passage];
  const int here =
      passage ? passage->node_at(self.position()) : frame.nearest_index(self.position());
  const PathCost* costs =
      passage ? turn.world.layout_for(self.slot).distances().within(self.build->passage, here, most)
              : nullptr;
  const Cell middle = frame.cell_at(here);
  const auto [first, last] = frame.cells_around(middle, {radius, self.build->falls ? 0 : radius});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const int cell = frame.index({x, y});
      const PathCost cost =
          passage ? costs[cell] : length(Vec{x - middle.x, y - middle.y}) * kStraightStep;
      if (cost > most || ground.is({x, y}, kSolid)) continue;
      visit(passage ? passage->centre(cell) : frame.box({x, y}).centre(), cost);
    }
  }
}

}  // namespace peril
