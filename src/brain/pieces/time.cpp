#include "brain/pieces/define.h"
#include "brain/pieces/groups.h"

namespace peril {

std::vector<Piece> time_pieces() {
  return {
      foreseeable(piece(
                      "after", "The actor has been in its state for at least this long.",
                      {{"time", Type::time, kRequired, "Counted from the state's entry."}},
                      [](Turn& turn, Tick time) {
                        turn.note("in state", Type::time, [&] { return turn.ticks_in_state(); });
                        return turn.ticks_in_state() >= time;
                      },
                      Piece::kCountsTime),
                  [](Turn& turn, Tick time) {
                    const Tick ticks_short = time - turn.ticks_in_state() - 1;
                    if (ticks_short > 0) turn.mind->coast.at_most(ticks_short);
                    return ticks_short <= 0;
                  }),

      known_as(
          Motif::chance,
          foreseeable(
              piece(
                  "chance", "A roll comes up. It is rolled each time that the rule gets this far.",
                  {{"percent", Type::percent, kRequired, "0 never comes up, and 100 always does."}},
                  [](Turn& turn, const Argument& percent, std::int32_t& rolls_left) {
                    return turn.mind->rolls(percent, rolls_left);
                  },
                  Piece::kWatches | Piece::kDraws),
              [](Turn& turn, const Argument& percent, std::int32_t& rolls_left) {
                if (percent.value == 0 && percent.variable == kNoVariable) return false;
                turn.mind->coast.counts_down(rolls_left);
                return false;
              })),

      piece(
          "every",
          "True in one tick of each period, the first a whole period after the state's entry.",
          {{"period", Type::time, kRequired, "How often.", 1}},
          [](Turn& turn, Tick period) {
            return turn.ticks_in_state() > 0 && turn.ticks_in_state() % std::max(1, period) == 0;
          },
          Piece::kCountsTime),

      piece(
          "ready", "A timer has run out, or was never started.",
          {{"timer", Type::timer, kRequired, "Its name."}},
          [](Turn& turn, Tick ends) {
            turn.note("left", Type::time, [&] { return std::max(0, ends - turn.world.tick()); });
            return turn.world.tick() >= ends;
          },
          Piece::kWatches),

      piece("start_timer", "Starts a timer, which runs on through changes of state: a cooldown.",
            {{"timer", Type::timer, kRequired, "Its name."},
             {"for", Type::time, kRequired, "How long until it is `ready`."}},
            [](Turn& turn, Tick& ends, Tick time) { ends = turn.world.tick() + time; }),
  };
}

}  // namespace peril
