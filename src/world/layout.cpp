#include "world/layout.h"

#include "core/hash.h"

namespace peril {

Layout::Layout(const Stage& stage)
    : stage_(&stage),
      grid_(stage.grid),
      pens_(stage.pens),
      passages_(stage.passages),
      distances_(passages_) {
  if (grid_.has(kDoor)) scratch_.reserve(grid_.frame().size());
}

void Layout::open(int door) {
  const std::vector<Cell>& cells = stage_->things[door].cells;
  for (const Cell cell : cells) grid_.open_door(cell);
  const auto corner_of = [&](const Grid& part) {
    return grid_.frame().nearest_cell(part.frame().origin());
  };
  for (Grid& pen : pens_) {
    const Cell corner = corner_of(pen);
    for (const Cell cell : cells) {
      if (pen.frame().contains(cell - corner) && pen.is(cell - corner, kDoor))
        pen.open_door(cell - corner);
    }
  }
  for (std::size_t i = 0; i < passages_.size(); ++i) {
    const Grid& ground = grid_within(stage_->leash_of_passage[i]);
    passages_[i].open(ground, cells, corner_of(ground), scratch_);
  }
  version_ += hashed(0, door);
  distances_.use_version(version_);
}

void Layout::shut_all() {
  if (version_ == 0) return;
  grid_ = stage_->grid;
  pens_ = stage_->pens;
  passages_ = stage_->passages;
  distances_.use_version(version_ = 0);
}

}  // namespace peril
