#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "chart/chart.h"
#include "chart/node_def.h"
#include "world/actor.h"

namespace peril {

constexpr std::int32_t kEnd = -1;

// One sense, action or `goto`. Each instruction names its successors, so running needs no stack.
struct Instruction {
  NodeFunction run = nullptr;
  const Argument* arguments = nullptr;
  std::int32_t yes = kEnd;
  std::int32_t no = kEnd;
  bool has_effect = false;
};

// Where in the chart an instruction came from.
struct InstructionSource {
  const Call* call = nullptr;  // Null for a `goto`.
  const Step* rule = nullptr;  // The outermost rule around it.
};

// A chart compiled to a flat table. Tests of parameters are folded away, and leave no instructions.
class Program {
 public:
  struct Entry {
    std::int32_t enter = kEnd;
    std::int32_t rules = kEnd;
    bool is_decision = false;
    Tick max_idle_ticks = 0;  // How long the state may do nothing before it counts as quiet.
  };

  // The chart must have no loop of decisions.
  Program(Chart chart, int tick_rate);
  // The instructions point into the chart, so it cannot be copied.
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  const Chart& chart() const { return chart_; }
  std::span<const Instruction> instructions() const { return instructions_; }
  const InstructionSource& source(std::int32_t index) const { return sources_[index]; }
  std::int32_t setup() const { return setup_; }
  std::int32_t always() const { return always_; }
  const Entry& state(int index) const { return states_[index]; }
  // The most actors that one turn can spawn.
  std::size_t max_spawns() const { return max_spawns_; }
  // The farthest that the chart looks, or 0 if it never does.
  Fixed sight_range() const { return sight_range_; }
  // Whether any of its senses and actions has that trait.
  bool uses(NodeDef::Trait trait) const { return (traits_ & trait) != 0; }
  bool shoots() const { return uses(NodeDef::kShoots); }

 private:
  struct Scope {
    const Step* rule = nullptr;
    bool in_always = false;
  };

  // Each of these takes the successor instructions, and returns its own first instruction.
  std::int32_t compile(const Steps& steps, std::int32_t next, Scope scope);
  std::int32_t compile(const Step& step, std::int32_t next, Scope scope);
  std::int32_t compile(const std::vector<Exit>& exits, std::int32_t next, Scope scope);
  std::int32_t compile(const Condition& condition, std::int32_t yes, std::int32_t no, Scope scope);
  std::int32_t add(const Call& call, std::int32_t yes, std::int32_t no, Scope scope);
  std::int32_t add(const Instruction& instruction, InstructionSource source);

  Chart chart_;
  std::vector<Instruction> instructions_;
  std::vector<InstructionSource> sources_;
  std::deque<std::array<Argument, 2>> exit_arguments_;
  std::int32_t setup_ = kEnd;
  std::int32_t always_ = kEnd;
  std::vector<Entry> states_;
  Fixed sight_range_;
  std::size_t max_spawns_;
  unsigned traits_ = NodeDef::kPlain;
};

// A body and the chart that drives it. Actors with the same settings share one.
struct Archetype {
  ActorDef def;
  std::shared_ptr<const Program> program;
  int first_counter = 0;  // Where its states' counters start in StateStats.
  bool is_spawned = false;
};

}  // namespace peril
