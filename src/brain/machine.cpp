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
  run(program.rows(), program.setup());
  turn_.next_state = program.chart().start;
  change_state();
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
    mind.rules = entry.rules;
    actor.state = state.word;
    turn_.world.record(actor.key, turn_.world.stage().words.hash(state.word));
    if (watcher_) watcher_->on_state(actor, state);
    run(program.rows(), entry.is_decision ? entry.rules : entry.enter);
  }
}

}  // namespace peril
