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

  // Turns coasting off, for the tests that hold it equal to the plain way.
  void run_every_tick() { may_coast_ = false; }

  // One tick of its rules, for an actor that is not coasting. It may start a coast.
  void think(Actor& actor);

 private:
  void run(std::int32_t next);
  void change_state();
  void plan_coast();
  void foresee(std::int32_t next);

  Turn turn_;
  MindWatcher* watcher_ = nullptr;
  bool may_coast_ = true;
  std::vector<Mind> minds_;
  std::size_t memory_size_;
  std::vector<std::int32_t> memories_;
};

}  // namespace peril
