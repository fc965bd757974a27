#include "brain/pieces/define.h"
#include "brain/pieces/groups.h"

namespace peril {

std::vector<Piece> moving_pieces() {
  return {
      foreseeable(piece("can_step", "A whole step ahead would fit.",
                        {{"speed", Type::speed, kRequired, "The step is one tick at this speed."}},
                        [](Turn& turn, Fixed speed) {
                          return turn.self->body.can_slide(turn.world.grid(),
                                                           turn.self->heading.times(speed));
                        }),
                  [](Turn& turn, Fixed speed) {
                    turn.mind->coast.needs_free(speed);
                    return true;
                  }),

      foreseeable(piece("step", "Moves the way it faces, sliding along walls.",
                        {{"speed", Type::speed, kRequired, "How fast."}},
                        [](Turn& turn, Fixed speed) {
                          turn.self->body.slide(turn.world.grid(), turn.self->heading.times(speed));
                        }),
                  [](Turn& turn, Fixed speed) {
                    turn.mind->coast.needs_free(speed);
                    turn.mind->coast.speed += speed;
                  }),

      piece("face", "Faces a direction at once.",
            {{"direction", Type::direction, kRequired, "0 is right, and 90 is down."}},
            [](Turn& turn, Angle direction) { turn.self->face(direction); }),

      piece("turn", "Turns on the spot.",
            {{"by", Type::angles, kRequired, "Of a list, one is drawn with equal chance."}},
            [](Turn& turn, std::span<const Angle> by) {
              const auto choices = static_cast<std::int32_t>(by.size());
              turn.self->face(turn.self->facing +
                              by[choices == 1 ? 0 : turn.mind->random.below(choices)]);
            }),
  };
}

}  // namespace peril
