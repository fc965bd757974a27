#include "brain/posts.h"

#include "nav/passage.h"
#include "nav/sight.h"

namespace peril {
namespace {

constexpr int kBeatCells = 3;  // To each side of the post.
// On a shorter beat it would have arrived at both ends at once, and would stand there as a plug.
constexpr int kLeastBeatCells = 4;

}  // namespace

std::optional<Vec> PostRules::place_in(int cell) const {
  const Frame& frame = lore_->frame();
  const Build& build = breed_->build;
  const Box box = frame.box(frame.cell_at(cell));
  // A wide body stands where its paths run: in the middle of a block of cells.
  const Cell block = Passage::footprint_of(build.half, frame);
  const Vec tile = frame.cell_size();
  Vec place = box.centre() + Vec{(1 - block.x % 2) * tile.x / 2, (1 - block.y % 2) * tile.y / 2};
  if (build.falls) place.y = box.high.y - build.half.y;
  const bool suits = allows(place) && (!keeps_a_route() || is_long_enough(beat_through(place, 0)));
  return suits ? std::optional(place) : std::nullopt;
}

bool PostRules::holds(Vec place) const {
  const Build& build = breed_->build;
  const Box box = Box::around(place, build.half);
  if (box.high.y > lore_->frame().rows.end() || !ground_->fits(box)) return false;
  if (build.hurt_by_hazards && walls_->touches(box, kHazard)) return false;
  return !build.falls || stands_firmly(*walls_, box);
}

bool PostRules::allows(Vec place) const {
  if (lore_->is_sanctuary(lore_->frame().nearest_index(place)) || !holds(place)) return false;
  const Sanctuary& sanctuary = lore_->sanctuary();
  const auto is_watched = [&](Vec spawn) {
    return squared_length(spawn - place) <= squared(breed_->program->sight_range()) &&
           line_is_clear(*walls_, place, spawn);
  };
  return sanctuary.radius == 0 || (std::ranges::none_of(sanctuary.starts, is_watched) &&
                                   std::ranges::none_of(sanctuary.checkpoints, is_watched));
}

bool PostRules::shares_floor(Vec from, Vec to) const {
  const Vec tile = lore_->frame().cell_size();
  if (std::abs(from.y - to.y) >= tile.y) return false;
  for (Fixed x = std::min(from.x, to.x); x < std::max(from.x, to.x); x += tile.x / 2) {
    const Box box = Box::around({x, to.y}, breed_->build.half);
    if (!ground_->fits(box) || !stands(*walls_, box)) return false;
  }
  return true;
}

bool PostRules::keeps_a_route() const {
  return !breed_->program->chart().route.empty() && !breed_->build.ambushes;
}

std::array<Vec, 2> PostRules::beat_through(Vec place, Angle facing) const {
  const std::array<Vec, 2> along = line_through(place, facing);
  return is_long_enough(along) ? along : line_through(place, facing + kQuarterTurn);
}

bool PostRules::is_long_enough(const std::array<Vec, 2>& beat) const {
  const Vec span = beat[0] - beat[1];
  const Vec tile = lore_->frame().cell_size();
  return std::abs(span.x) / tile.x + std::abs(span.y) / tile.y >= kLeastBeatCells;
}

std::array<Vec, 2> PostRules::line_through(Vec place, Angle way) const {
  const Vec unit = heading_of(way).times(1);
  const Vec tile = lore_->frame().cell_size();
  const auto end_toward = [&](int sign) {
    const Vec step{sign * unit.x * tile.x, sign * unit.y * tile.y};
    Vec end = place;
    for (int cells = 0; cells < kBeatCells && allows(end + step); ++cells) end = end + step;
    return end;
  };
  return {end_toward(1), end_toward(-1)};
}

bool PostRules::can_see(Vec place, Cell cell) const {
  return !walls_->is(cell, kSolid) &&
         line_is_clear(*walls_, place, lore_->frame().box(cell).centre());
}

}  // namespace peril
