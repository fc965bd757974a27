#include "brain/pieces/define.h"
#include "brain/pieces/groups.h"

namespace peril {
namespace {

std::int32_t pull_of_next_cell(const Turn& turn, Angle direction) {
  const Heading heading = heading_of(direction);
  const Vec cell = turn.world.grid().frame().cell_size();
  return turn.lure.at(turn.self->position() +
                      Vec{heading.times(cell.x).x, heading.times(cell.y).y});
}

}  // namespace

std::vector<Piece> heat_pieces() {
  return {
      piece(
          "hotter",
          "After this turn it would be heading for more heat than it is now: for the places where "
          "players were found and killed. Never true without a heat file.",
          {{"turn", Type::angle, kRequired, "From the way it faces."}},
          [](Turn& turn, Angle by) {
            const Angle facing = turn.self->facing;
            return !turn.lure.empty() &&
                   pull_of_next_cell(turn, facing + by) > pull_of_next_cell(turn, facing);
          }),
  };
}

}  // namespace peril
