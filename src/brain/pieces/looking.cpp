#include "brain/pieces/common.h"
#include "brain/wits.h"
#include "nav/sight.h"
#include "world/reach.h"

namespace peril {
namespace {

void note_distance(const Turn& turn, const Target& target) {
  turn.note("distance", Type::length,
            [&] { return length(target.position - turn.self->position()); });
}

bool is_facing(const Turn& turn, const Actor& viewer, Vec point, Angle arc) {
  if (arc < kFullTurn)
    turn.note("angle", Type::angle,
              [&] { return turn_between(viewer.facing, angle_of(point - viewer.position())); });
  return is_within_arc(viewer.position(), viewer.facing, arc, point);
}

// The cheapest test first: most of the time the target is far away.
bool sees(const Turn& turn, const Target& target, Fixed range, Angle view) {
  const Actor& self = *turn.self;
  note_distance(turn, target);
  if (squared_length(target.position - self.position()) > squared(range) ||
      !is_facing(turn, self, target.position, view))
    return false;
  const bool is_clear = line_is_clear(turn.world.grid(), self.position(), target.position);
  turn.note("line clear", Type::flag, [&] { return is_clear ? 1 : 0; });
  if (is_clear && turn.mind->wits && target.actor == &turn.world.player())
    turn.mind->wits->sees_player = true;
  return is_clear;
}

Field range_field() { return {"range", Type::length, "100000", "From centre to centre."}; }

}  // namespace

std::vector<Piece> looking_pieces() {
  return {
      piece(
          "sees", "The target is within range and view, with no wall between.",
          {range_field(), arc_field("view", "360"), target_field()},
          [](Turn& turn, Fixed range, Angle view, Place place) {
            const auto target = place.find();
            return target && sees(turn, *target, range, view);
          },
          Piece::kWatches | Piece::kLooks | Piece::kRanged),

      piece(
          "sees_player", "Short for `sees`, of the player.",
          {range_field(), arc_field("view", "360")},
          [](Turn& turn, Fixed range, Angle view) {
            const Actor& player = turn.world.player();
            return sees(turn, {player.position(), &player}, range, view);
          },
          Piece::kWatches | Piece::kLooks | Piece::kRanged),

      piece(
          "near", "The target is within a distance, whatever is between.",
          {{"within", Type::length, kRequired, "From centre to centre."}, target_field()},
          [](Turn& turn, Fixed within, Place place) {
            const auto target = place.find();
            if (target) note_distance(turn, *target);
            return target &&
                   squared_length(target->position - turn.self->position()) <= squared(within);
          },
          Piece::kWatches | Piece::kRanged),

      piece(
          "touches", "Its box overlaps the target.", {target_field()},
          [](Turn& turn, Place place) {
            const auto target = place.find();
            return target && target->box().overlaps(turn.self->body.box());
          },
          Piece::kWatches),

      piece(
          "in_zone", "The target overlaps a zone.",
          {{"zone", Type::zone, kRequired, "The area."}, target_field()},
          [](Turn& turn, std::int32_t zone, Place place) {
            const auto target = place.find();
            return target && turn.world.stage().zones[zone].overlaps(target->box());
          },
          Piece::kWatches),

      piece(
          "lies", "The target's centre is farther that way than its own: \"down\" means lower.",
          {{"direction", Type::axis, kRequired, "Which way."},
           {"by", Type::length, "0", "It must be more than this much farther."},
           target_field()},
          [](Turn& turn, Angle direction, Fixed by, Place place) {
            const auto target = place.find();
            if (!target) return false;
            const Vec offset = target->position - turn.self->position();
            const Vec unit = heading_of(direction).times(1);
            const Fixed farther = offset.x * unit.x + offset.y * unit.y;
            turn.note("by", Type::length, [&] { return farther; });
            return farther > by;
          },
          Piece::kWatches),

      piece(
          "faces", "It faces the target.", {arc_field("within", "10"), target_field()},
          [](Turn& turn, Angle within, Place place) {
            const auto target = place.find();
            return target && is_facing(turn, *turn.self, target->position, within);
          },
          Piece::kWatches),

      piece(
          "faced_by", "The target, an actor, faces it: a shot is coming, or the player is looking.",
          {{"within", Type::angle, "40",
            "The whole width of the arc, about the way the target faces.", 0},
           target_field()},
          [](Turn& turn, Angle within, Place place) {
            const auto target = place.find();
            return target && target->actor &&
                   is_facing(turn, *target->actor, turn.self->position(), within);
          },
          Piece::kWatches),

      piece(
          "exists",
          "There is such a target: a foe is left, a place was remembered, the route has not ended.",
          {target_field("Whom or where.", kRequired)},
          [](Turn& /*turn*/, Place place) { return place.find().has_value(); }, Piece::kWatches),
  };
}

}  // namespace peril
