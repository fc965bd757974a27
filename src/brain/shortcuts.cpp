// The ways in which the machine does less than run every row in every tick. None changes a result.
#include <algorithm>

#include "brain/machine.h"

namespace peril {

// A sense may leave a note, so none is asked twice: the rows go on from the one that changed.
void Machine::run_always() {
  Lull& lull = turn_.mind->lull;
  const Actor& actor = *turn_.self;
  if (!lull.is_on() || actor.hurt_at >= turn_.mind->last_turn) return begin_lull();
  if (lull.is_blind_to(turn_.world.player().position() - actor.position())) return;
  for (const Lull::Watch& watch : lull.watches()) {
    if (watch.sense(turn_, watch.arguments) == watch.answer) continue;
    lull.end();
    return run(watch.otherwise);
  }
}

// Runs `always`. The lull lasts unless one of the rows ends it.
void Machine::begin_lull() {
  const Program& program = *turn_.mind->program;
  Lull& lull = turn_.mind->lull;
  lull.begin();
  if (!may_skip_ || watcher_ || turn_.self->hurt_at >= turn_.mind->last_turn) lull.end();
  std::int32_t next = program.always();
  while (next != kEnd && lull.is_on()) {
    const Row& row = program.rows()[next];
    if (row.in_lull == Row::InLull::ends_it) {
      lull.end();
      break;
    }
    const bool answer = row.run(turn_, row.arguments);
    if (row.in_lull == Row::InLull::is_asked)
      lull.add({row.run, row.arguments, answer, answer ? row.no : row.yes}, row.squared_range);
    next = answer ? row.yes : row.no;
  }
  run(next);
}

void Machine::plan_coast() {
  Mind& mind = *turn_.mind;
  Actor& actor = *turn_.self;
  Coast& coast = mind.coast;
  if (mind.rut == mind.state) {
    coast.renew();
  } else {
    coast = {};
    const bool always_alike = foresee(mind.program->always());
    const bool rules_alike = foresee(mind.program->state(mind.state).rules);
    mind.rut = always_alike && rules_alike && coast.ticks > 0 ? mind.state : kNoState;
  }
  // Steps that end a silence must be taken by the rules, which measure it.
  if (coast.steps && mind.last_deed != turn_.world.tick()) coast.at_most(0);
  if (coast.look > 0 && actor.facing % kQuarterTurn != 0) coast.at_most(0);
  if (coast.ticks <= 0) return;
  const Fixed free = coast.look == 0
                         ? 0
                         : actor.body.free_run(turn_.world.grid_for(*actor.build),
                                               static_cast<Way>(actor.facing / kQuarterTurn));
  mind.roves = set_off(free) && mind.rut == mind.state && coast.speed > 0 && !mind.lore &&
               mind.program->always() == kEnd && !watcher_ && !turn_.world.stage().is_side_view;
}

// Starts the planned coast, as far as the way is `free`. Returns whether there is any of it left.
inline bool Machine::set_off(Fixed free) {
  Coast& coast = turn_.mind->coast;
  if (free < coast.look) {
    coast.at_most(0);
  } else if (coast.speed > 0) {
    coast.at_most((free - coast.look) / coast.speed + 1);
  }
  if (coast.ticks <= 0) return false;
  Actor& actor = *turn_.self;
  actor.coast_end = turn_.world.tick() + coast.ticks;
  actor.coast_step = actor.heading.times(coast.speed);
  if (coast.steps) turn_.mind->last_deed = actor.coast_end;
  return true;
}

// Returns whether it would foresee the same in any tick.
bool Machine::foresee(std::int32_t next) {
  Mind& mind = *turn_.mind;
  bool is_alike = true;
  while (next != kEnd && mind.coast.ticks > 0) {
    const Row& row = mind.program->rows()[next];
    if (!row.foresee) {
      mind.coast.at_most(0);
      break;
    }
    is_alike &= row.foresees_alike;
    next = row.foresee(turn_, row.arguments) ? row.yes : row.no;
  }
  return is_alike;
}

// The turn at the end of a coast in a rut. Rows that only ask the way, roll and turn by right
// angles are fused: one look at the grid serves them all, and the next coast too. Any other row,
// and all after it, runs as usual.
void Machine::rove() {
  Actor& actor = *turn_.self;
  Mind& mind = *turn_.mind;
  end_coast();
  const std::array runs = turn_.world.grid_for(*actor.build).runs_from(actor.body.box());
  const Row* rows = mind.program->rows();
  auto quarters = static_cast<unsigned>(actor.facing / kQuarterTurn);
  bool has_turned = false;
  std::int32_t next = mind.program->state(mind.state).rules;
  while (next != kEnd && rows[next].motif != Motif::none) {
    const Row& row = rows[next];
    bool answer = false;  // As Motif::by_lore is, since it has no heat.
    if (row.motif == Motif::can_step) {
      answer = runs[quarters % runs.size()] >= row.arguments[0].value;
      if (!answer) turn_.note_thwarted();
    } else if (row.motif == Motif::chance) {
      answer = mind.rolls(row.arguments[0], mind.memory[row.arguments[1].variable]);
    } else if (row.motif == Motif::turn) {
      quarters += mind.draws_one_of(row.arguments[0].list) / kQuarterTurn;
      has_turned = true;
    }
    next = answer ? row.yes : row.no;
  }
  quarters %= runs.size();
  actor.face(static_cast<Way>(quarters));
  actor.body.forget_room();
  if (next != kEnd || !has_turned) [[unlikely]] {
    did_something_ = has_turned;
    run(next);
    return end_turn();
  }
  // It has been stepping until now, so it is neither stuck nor quiet.
  mind.last_deed = mind.last_turn = turn_.world.tick();
  mind.coast.renew();
  mind.roves = set_off(runs[quarters]);
}

}  // namespace peril
