#pragma once

#include <cstdint>
#include <vector>

#include "brain/census.h"
#include "brain/program.h"
#include "brain/turn.h"

namespace peril {

// A sense as it was asked.
struct Answer {
  const Call* call = nullptr;
  bool holds = false;
  std::vector<Reading> readings;
};

// Why a state was entered.
struct Reason {
  const State* from = nullptr;  // Null for the first state.
  const Step* rule = nullptr;   // Null for the first state, and on death.
  std::vector<Answer> answers;  // Of the senses that led to it.
};

// Told of every decision, for a trace. A batch has none.
class MindWatcher {
 public:
  virtual ~MindWatcher() = default;
  virtual void on_state(const Actor& actor, const State& state, const Reason& reason) = 0;
  virtual void on_fault(const Actor& actor, Fault fault, Tick since) = 0;
};

// Runs every enemy's chart. It is the only interpreter: no enemy has code of its own.
class Machine {
 public:
  // `turn` gives the world that it works in. It counts into `census`.
  Machine(const Turn& turn, const Capacity& capacity, Census& census);

  void watch(MindWatcher* watcher) { watcher_ = watcher; }
  // Turns coasts and lulls off, for the tests that hold them equal to the plain way.
  void take_no_shortcuts() { may_skip_ = false; }

  void start_episode(std::uint64_t key, std::int64_t number);
  // Gives an actor its mind, runs the chart's setup and enters its first state.
  void start(Actor& actor);
  // One tick of its rules, for an actor that is not coasting. It may start a coast.
  void think(Actor& actor) {
    select(actor);
    if (turn_.mind->roves && actor.alive() && !actor.is_new) return rove();
    deliberate();
  }
  // Closes the counts of an actor that leaves, or whose episode ends.
  void retire(Actor& actor);
  const Mind& mind_of(Slot slot) const { return minds_[slot]; }

 private:
  void select(Actor& actor) {
    turn_.self = &actor;
    turn_.mind = &minds_[actor.slot];
  }
  void deliberate();
  void rove();
  void end_turn();
  void run(std::int32_t next);
  void run_always();
  void begin_lull();
  void run_traced(std::int32_t next);
  void change_state();
  void end_coast();
  void plan_coast();
  bool set_off(Fixed free);
  bool foresee(std::int32_t next);
  void note_deed();
  void report(Fault fault, Tick began);

  Turn turn_;
  Census* census_;
  MindWatcher* watcher_ = nullptr;
  Reason reason_;
  bool may_skip_ = true;
  bool did_something_ = false;
  Tick stuck_ticks_;
  std::uint64_t episode_key_ = 0;
  std::int64_t episode_ = 0;
  std::vector<std::array<bool, kFaultNames.size()>> reported_;  // In this episode.
  std::vector<Mind> minds_;
  std::size_t memory_size_;
  std::vector<std::int32_t> memories_;
};

inline void Machine::end_coast() {
  Mind& mind = *turn_.mind;
  // Its death may have cut the coast short.
  const Tick coasted = turn_.world.tick() - 1 - mind.last_turn;
  for (std::int32_t* counter : mind.coast.countdowns) {
    if (!counter) break;
    *counter -= coasted;
  }
  if (mind.coast.steps && coasted > 0) {
    mind.thwarted_ticks = 0;
    turn_.self->headway = Headway::moving;
  }
  mind.coast.ticks = 0;
}

}  // namespace peril
