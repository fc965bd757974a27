#include "brain/machine.h"

#include <algorithm>
#include <utility>

#include "brain/live.h"
#include "brain/wits.h"

namespace peril {

Machine::Machine(const Turn& turn, const Capacity& capacity, Census& census)
    : turn_(turn),
      census_(&census),
      stuck_ticks_(kStuckSeconds * turn.world.stage().tick_rate),
      reported_(census.troubles.size()),
      minds_(capacity.actors),
      memory_size_(capacity.memory),
      memories_(capacity.actors * capacity.memory) {}

void Machine::start_episode(std::uint64_t key, std::int64_t number) {
  episode_key_ = key;
  episode_ = number;
  turn_.next_state = turn_.drawn_state =
      kNoState;  // An episode that was refused may have left these.
  turn_.weight_so_far = 0;
  std::ranges::fill(reported_, decltype(reported_)::value_type{});
}

void Machine::start(Actor& actor) {
  select(actor);
  const Breed& breed = turn_.breeds[actor.build->breed];
  const Program& program = *breed.program;
  Mind& mind = *turn_.mind;
  mind = {&program, memories_.data() + actor.slot * memory_size_,
          Random(hashed(episode_key_, actor.key)), breed.first_counter};
  mind.entered = turn_.world.tick();
  std::ranges::copy(program.chart().memory, mind.memory);
  actor.is_new = false;
  if (Wits& wits = turn_.wits[actor.root]; wits.lore && actor.build->cunning > 0) {
    mind.lore = wits.lore;
    mind.wits = actor.slot == actor.root ? &wits : nullptr;
    mind.reads_heat = wits.orders->reads_heat;
  }
  run(program.setup());
  if (mind.wits && mind.wits->has_post && !mind.wits->is_on_its_way) actor.face(mind.wits->facing);
  turn_.next_state = program.chart().start;
  change_state();
}

void Machine::deliberate() {
  Actor& actor = *turn_.self;
  const bool is_new = actor.is_new;
  if (is_new) [[unlikely]] {
    start(actor);
    if (!actor.present) return;
  }
  Mind& mind = *turn_.mind;
  const Program& program = *mind.program;
  const Tick tick = turn_.world.tick();
  // A spawned actor runs its rules in its first tick, so that tick is one of its state's.
  if (is_new) [[unlikely]]
    ++census_->ticks[mind.first_counter + mind.state];
  if (mind.coast.ticks > 0) end_coast();
  did_something_ = false;
  if (actor.alive()) [[likely]] {
    if (program.always() != kEnd) run_always();
  } else if (actor.hurt_at == tick - 1) {
    turn_.next_state = program.chart().on_death.value_or(kNoState);
  }
  if (turn_.next_state == kNoState) run(program.state(mind.state).rules);
  end_turn();
}

void Machine::end_turn() {
  Actor& actor = *turn_.self;
  Mind& mind = *turn_.mind;
  if (mind.wits && actor.build->learns_live && actor.alive()) [[unlikely]]
    learn_from_sight(turn_);
  if (did_something_) note_deed();
  if (mind.thwarted_ticks == stuck_ticks_) [[unlikely]]
    report(Fault::stuck, mind.first_thwarted);
  if (turn_.next_state != kNoState) change_state();
  mind.last_turn = turn_.world.tick();
  mind.roves = false;
  if (may_skip_ && mind.program->may_coast() && actor.alive()) plan_coast();
}

void Machine::retire(Actor& actor) {
  if (actor.is_new) return;
  select(actor);
  note_deed();
  census_->ticks[turn_.mind->first_counter + turn_.mind->state] += turn_.ticks_in_state();
}

void Machine::run(std::int32_t next) {
  if (next == kEnd) return;
  if (watcher_) [[unlikely]]
    return run_traced(next);
  const Row* rows = turn_.mind->program->rows();
  bool did_something = did_something_;
  while (next != kEnd) {
    const Row& row = rows[next];
    did_something |= row.is_deed;
    next = row.run(turn_, row.arguments) ? row.yes : row.no;
  }
  did_something_ = did_something;
}

// The same, keeping the answers that the last rule got, and those of earlier rules that only made
// notes: a variable that it tests may have been set by them.
void Machine::run_traced(std::int32_t next) {
  const Program& program = *turn_.mind->program;
  reason_ = {};
  std::size_t kept = 0;
  while (next != kEnd) {
    const Row& row = program.rows()[next];
    const RowSource& source = program.source(next);
    if (source.rule != reason_.rule) reason_.answers.resize(kept);
    reason_.rule = source.rule;
    if (source.call && !source.call->piece->is_sense && !row.is_deed) kept = reason_.answers.size();
    Answer answer{source.call};
    turn_.readings = &answer.readings;
    answer.holds = row.run(turn_, row.arguments);
    turn_.readings = nullptr;
    did_something_ |= row.is_deed;
    next = answer.holds ? row.yes : row.no;
    if (source.call && source.call->piece->is_sense) reason_.answers.push_back(std::move(answer));
  }
  if (turn_.next_state == kNoState) reason_ = {};
}

// It ends because a chart with a loop of decisions is refused on loading.
void Machine::change_state() {
  Mind& mind = *turn_.mind;
  Actor& actor = *turn_.self;
  const Program& program = *mind.program;
  const std::vector<State>& states = program.chart().states;
  while (turn_.next_state != kNoState) {
    const State& state = states[turn_.next_state];
    if (mind.state != kNoState) {
      note_deed();
      census_->ticks[mind.first_counter + mind.state] += turn_.ticks_in_state();
    }
    if (watcher_) {
      reason_.from = mind.state == kNoState ? nullptr : &states[mind.state];
      watcher_->on_state(actor, state, std::exchange(reason_, {}));
    }
    mind.state = std::exchange(turn_.next_state, kNoState);
    mind.lull.end();
    mind.entered = mind.last_deed = turn_.world.tick();
    ++census_->entries[mind.first_counter + mind.state];
    actor.state = state.word;
    // A projectile keeps the cause of the attack that launched it.
    if (!actor.build->is_projectile || actor.cause == kNoWord) actor.cause = state.cause;
    turn_.world.record(actor.key, turn_.world.stage().words.hash(state.word));
    const Program::Entry& entry = program.state(mind.state);
    run(entry.is_decision ? entry.rules : entry.enter);
  }
}

// Silence is measured when it ends, so that an actor that coasts through it is found all the same.
inline void Machine::note_deed() {
  Mind& mind = *turn_.mind;
  const Tick tick = turn_.world.tick();
  if (tick - mind.last_deed > mind.program->state(mind.state).patience) [[unlikely]]
    report(Fault::quiet, mind.last_deed);
  mind.last_deed = tick;
}

void Machine::report(Fault fault, Tick began) {
  const Actor& actor = *turn_.self;
  const auto index = static_cast<std::size_t>(fault);
  if (!actor.alive() || actor.build->is_projectile ||
      std::exchange(reported_[actor.root][index], true))
    return;
  if (watcher_) watcher_->on_fault(actor, fault, began);
  census_->troubles[actor.root][index].merge(
      {1, episode_, began, actor.id, actor.state, actor.position()});
}

}  // namespace peril
