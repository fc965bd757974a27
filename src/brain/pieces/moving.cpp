#include "brain/pieces/common.h"
#include "world/moves.h"

namespace peril {
namespace {

constexpr unsigned kMove = Piece::kDeed | Piece::kLasts;

void move(Turn& turn, Heading heading, Fixed speed) {
  const Vec from = turn.self->position();
  move_by(turn.world, *turn.self, heading.times(speed));
  turn.note_move(from, speed);
}

bool thwarted_unless(const Turn& turn, bool is_free) {
  if (!is_free) turn.note_thwarted();
  return is_free;
}

// Square to the way the target faces, on the side where the actor already is, if that has the room.
void sidestep(Turn& turn, const Actor& target, Fixed speed) {
  const Vec offset = turn.self->position() - target.position();
  const bool is_clockwise =
      std::int64_t{target.heading.x} * offset.y >= std::int64_t{target.heading.y} * offset.x;
  Heading aside = is_clockwise ? Heading{-target.heading.y, target.heading.x}
                               : Heading{target.heading.y, -target.heading.x};
  const Vec both = turn.self->body.half() + target.body.half();
  const std::int64_t out_by =
      (std::int64_t{aside.x} * offset.x + std::int64_t{aside.y} * offset.y) >> Heading::kBits;
  const auto way_out = static_cast<Fixed>(std::max(both.x, both.y) - out_by);
  if (way_out > 0 && !can_move(turn.world, *turn.self, aside.times(way_out)))
    aside = {-aside.x, -aside.y};
  move(turn, aside, speed);
}

Field one_step_field() {
  return {"speed", Type::speed, kRequired, "The step is one tick at this speed."};
}

}  // namespace

std::vector<Piece> moving_pieces() {
  return {
      known_as(Motif::can_step,
               foreseeable(piece("can_step", "A whole step ahead would fit.", {one_step_field()},
                                 [](Turn& turn, Fixed speed) {
                                   return thwarted_unless(
                                       turn, can_move(turn.world, *turn.self,
                                                      turn.self->heading.times(speed)));
                                 }),
                           [](Turn& turn, Fixed speed) {
                             turn.mind->coast.needs_free(speed);
                             return true;
                           })),

      piece("ground_ahead",
            "After a step ahead there would be floor under both of its bottom corners.",
            {one_step_field()},
            [](Turn& turn, Fixed speed) {
              const Body& body = turn.self->body;
              const Vec ahead = body.position() + Vec{turn.self->heading.times(speed).x, 0};
              return thwarted_unless(
                  turn, stands_firmly(turn.world.grid(), Box::around(ahead, body.half())));
            }),

      piece("on_ground", "It stands on a floor. Never true of a body that does not fall.", {},
            [](Turn& turn) { return turn.self->flight.grounded; }),

      piece("bumped", "A wall stopped its last move, or it found no path.", {},
            [](Turn& turn) { return turn.self->headway == Headway::blocked; }),

      foreseeable(
          piece(
              "step", "Moves the way it faces, sliding along walls.", {speed_field()},
              [](Turn& turn, Fixed speed) { move(turn, turn.self->heading, speed); }, kMove),
          [](Turn& turn, Fixed speed) { turn.mind->coast.step(speed); }),

      piece(
          "move", "Moves in a direction, whatever it faces.",
          {{"direction", Type::direction, kRequired, "0 is right, and 90 is down."}, speed_field()},
          [](Turn& turn, Angle direction, Fixed speed) {
            move(turn, heading_of(direction), speed);
          },
          kMove),

      piece(
          "move_toward", "Slides straight at the target and never past it, whatever it faces.",
          {speed_field(), target_field()},
          [](Turn& turn, Fixed speed, Place place) {
            const auto target = place.find();
            if (!target) return;
            const Vec from = turn.self->position();
            move_straight(turn.world, *turn.self, target->position, speed);
            turn.note_move(from, speed);
          },
          kMove),

      piece(
          "sidestep", "Moves out of the line along which the target, an actor, faces.",
          {speed_field(), target_field("Whose line.", R"("shot")")},
          [](Turn& turn, Fixed speed, Place place) {
            const auto target = place.find();
            if (target && target->actor) sidestep(turn, *target->actor, speed);
          },
          kMove),

      piece(
          "jump", "Jumps, if it stands on a floor.",
          {{"height", Type::length, kRequired, "How high."}},
          [](Turn& turn, Fixed height) {
            if (turn.self->flight.grounded)
              turn.self->flight = {-jump_speed(height, turn.world.stage().gravity)};
          },
          Piece::kDeed),

      piece(
          "teleport", "Is at the target at once, if it fits there.",
          {target_field("Where.", kRequired)},
          [](Turn& turn, Place place) {
            const auto target = place.find();
            Actor& self = *turn.self;
            if (!target || !turn.world.has_room_for(*self.build, target->position)) return;
            if (target->position != self.position()) turn.mind->thwarted_ticks = 0;
            self.body.place(target->position);
            self.flight = {};
          },
          Piece::kDeed),
  };
}

}  // namespace peril
