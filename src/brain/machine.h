#pragma once

#include <cstdint>
#include <vector>

#include "brain/program.h"
#include "brain/turn.h"

namespace peril {

// Told of every decision, for a trace. A batch has none.
class MindWatcher {
 public:
  virtual ~MindWatcher() = default;
  virtual void on_state(const Actor& actor, const State& state) = 0;
};

// Runs every enemy's chart. It is the only interpreter: no enemy has code of its own.
class Machine {
 public:
  // `memory_size` is that of the largest chart.
  Machine(World& world, const Lure& lure, int capacity, std::size_t memory_size);

  void watch(MindWatcher* watcher) { watcher_ = watcher; }

  // Gives an actor its mind, runs the chart's setup and enters its first state.
  void start(Actor& actor, const Program& program, std::uint64_t episode_key);

  void think(Actor& actor) {
    Mind& mind = minds_[actor.slot];
    turn_.self = &actor;
    turn_.mind = &mind;
    const Row* rows = mind.program->rows();
    run(rows, mind.program->always());
    if (turn_.next_state == kNoState) run(rows, mind.rules);
    if (turn_.next_state != kNoState) change_state();
  }

 private:
  void run(const Row* rows, std::int32_t next) {
    while (next != kEnd) {
      const Row& row = rows[next];
      next = row.run(turn_, row.arguments) ? row.yes : row.no;
    }
  }

  void change_state();

  Turn turn_;
  MindWatcher* watcher_ = nullptr;
  std::vector<Mind> minds_;
  std::size_t memory_size_;
  std::vector<std::int32_t> memories_;
};

}  // namespace peril
