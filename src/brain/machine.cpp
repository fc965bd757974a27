#include "brain/machine.h"

#include <algorithm>
#include <utility>

namespace peril {

Machine::Machine(World& world, const Lure& lure, int capacity, std::size_t memory_size)
    : turn_{world, lure},
      minds_(capacity),
      memory_size_(memory_size),
      memories_(capacity * memory_size) {}

void Machine::start(Actor& actor, const Program& program, std::uint64_t episode_key) {
  Mind& mind = minds_[actor.slot];
  mind = {&program, memories_.data() + actor.slot * memory_size_,
          Random(hashed(episode_key, actor.key))};
  std::ranges::copy(program.chart().memory, mind.memory);
  turn_.self = &actor;
  turn_.mind = &mind;
  run(program.setup());
  turn_.next_state = program.chart().start;
  change_state();
}

void Machine::think(Actor& actor) {
  Mind& mind = minds_[actor.slot];
  turn_.self = &actor;
  turn_.mind = &mind;
  if (mind.coast.ticks > 0) {
    for (std::int32_t* counter : mind.coast.countdowns) {
      if (counter) *counter -= mind.coast.ticks;
    }
  }
  run(mind.program->always());
  if (turn_.next_state == kNoState) run(mind.program->state(mind.state).rules);
  change_state();
  if (may_coast_) plan_coast();
}

void Machine::run(std::int32_t next) {
  const Row* rows = turn_.mind->program->rows();
  while (next != kEnd) {
    const Row& row = rows[next];
    next = row.run(turn_, row.arguments) ? row.yes : row.no;
  }
}

// It ends because a chart with a loop of decisions is refused on loading.
void Machine::change_state() {
  Mind& mind = *turn_.mind;
  Actor& actor = *turn_.self;
  const Program& program = *mind.program;
  while (turn_.next_state != kNoState) {
    mind.state = std::exchange(turn_.next_state, kNoState);
    const Program::Entry& entry = program.state(mind.state);
    const State& state = program.chart().states[mind.state];
    mind.entered = turn_.world.tick();

    actor.state = state.word;
    turn_.world.record(actor.key, turn_.world.stage().words.hash(state.word));
    if (watcher_) watcher_->on_state(actor, state);
    run(entry.is_decision ? entry.rules : entry.enter);
  }
}

void Machine::plan_coast() {
  Mind& mind = *turn_.mind;
  Actor& actor = *turn_.self;
  Coast& coast = mind.coast = {};
  foresee(mind.program->always());
  foresee(mind.program->state(mind.state).rules);
  if (coast.look > 0 && coast.ticks > 0) {
    if (actor.facing % kQuarterTurn != 0) return coast.at_most(0);
    const Fixed free =
        actor.body.free_run(turn_.world.grid(), static_cast<Way>(actor.facing / kQuarterTurn));
    if (free < coast.look) return coast.at_most(0);
    if (coast.speed > 0) coast.at_most((free - coast.look) / coast.speed + 1);
  }
  if (coast.ticks <= 0) return;
  actor.coast_end = turn_.world.tick() + coast.ticks;
  actor.coast_step = actor.heading.times(coast.speed);
}

void Machine::foresee(std::int32_t next) {
  Mind& mind = *turn_.mind;
  while (next != kEnd && mind.coast.ticks > 0) {
    const Row& row = mind.program->rows()[next];
    if (!row.foresee) return mind.coast.at_most(0);
    next = row.foresee(turn_, row.arguments) ? row.yes : row.no;
  }
}

}  // namespace peril
