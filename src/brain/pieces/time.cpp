#include "brain/pieces/define.h"
#include "brain/pieces/groups.h"

namespace peril {

std::vector<Piece> time_pieces() {
  return {
      piece(
          "after", "The actor has been in its state for at least this long.",
          {{"time", Type::time, kRequired, "Counted from the state's entry."}},
          [](Turn& turn, Tick time) { return turn.ticks_in_state() >= time; }, Piece::kCountsTime),

      piece("chance", "A roll comes up. It is rolled each time that the rule gets this far.",
            {{"percent", Type::percent, kRequired, "0 never comes up, and 100 always does."}},
            [](Turn& turn, const Argument& percent, std::int32_t& rolls_left) {
              Random& random = turn.mind->random;
              if (percent.variable != kNoVariable)
                return random.chance(turn.mind->memory[percent.variable]);
              // Drawing the wait for the next success costs one draw, where rolling costs one a
              // tick.
              if (rolls_left == 0) {
                if (percent.value == 0) return false;
                rolls_left = random.rolls_until(percent.value);
              }
              return --rolls_left == 0;
            }),
  };
}

}  // namespace peril
