#pragma once

#include <array>
#include <optional>
#include <vector>

#include "chart/interpreter.h"
#include "core/limits.h"
#include "sim/shortcuts/condition_cache.h"

namespace peril {

// A stretch of ticks in which an enemy's chart is sure to take the same path through its rules, and
// to do no more than step ahead and count down to its next roll. The chart is not run in those
// ticks.
struct FastForward {
  Tick no_contact_until = 0;  // Until then the enemy is also too far off to touch the player.
  Vec step;
  Tick last_tick = 0;   // 0 while no stretch is under way.
  Tick planned_at = 0;  // The tick of the turn before the stretch.
  Fixed speed = 0;      // per tick, straight ahead
  Fixed look = 0;       // How far ahead the way must be free at the start of each tick.
  // These reciprocals replace divisions, of the speed and of the most by which it nears the player.
  double ticks_per_unit = 0;
  double ticks_per_unit_closer = 0;
  // If the stretch counts on the ConditionCache, a hit ends it, and so does a player this near.
  std::optional<std::int64_t> squared_range;
  bool steps = false;      // The rules take a step, if only at no speed.
  bool owes_time = false;  // The tick of the turn before the stretch is not reported yet.
  bool can_fuse = false;   // The turn after the stretch may be a fused one.
  std::uint8_t countdown_count = 0;
  std::array<std::int32_t, 3> countdowns{};  // Indices into the chart's memory.

  bool is_on() const { return last_tick != 0; }
  bool is_disturbed(const Actor& enemy, Vec player) const {
    return squared_range && (enemy.hurt_at >= planned_at ||
                             squared_length(player - enemy.position()) <= *squared_range);
  }
  // Gives the chart and the events what the skipped ticks, up to `tick`, would have given them.
  void end(ChartContext& context, Tick tick);
};

// Plans such stretches for one archetype. It knows a few senses and actions by name, and must be
// kept in step with their definitions in chart/nodes.
class FastForwardProgram {
 public:
  FastForwardProgram(const Archetype& archetype, const WorldDef& world_def);

  bool is_possible() const { return is_possible_; }
  // Call this after the enemy's turn, on a plain grid. Returns whether a stretch begins.
  bool plan(ChartContext& context, const ConditionCache& cache, FastForward& skip) const {
    return is_possible_ && is_predictable(context.program->state(context.instance->state).rules) &&
           try_plan(context, cache, skip);
  }

  // Ends a stretch, plays the turn after it, and starts the next stretch. Instructions that test a
  // step, roll and turn by right angles are fused, so that one look at the grid serves them all. At
  // any other instruction it stops and returns false, and the interpreter must go on from `rest`.
  bool run_fused_turn(ChartContext& context, FastForward& skip, std::int32_t& rest) const;

 private:
  // `heat` is a sense that is false for an enemy without heat.
  enum class Op : std::uint8_t {
    other,
    can_step,
    chance,
    turn,
    heat,
    step,
    after,
    on_ground,
    ground_ahead
  };

  struct Info {
    Op op = Op::other;
    Op fused_op = Op::other;
    bool is_constant = false;     // Its first setting is not a variable.
    bool is_predictable = false;  // Some path from here to the end can be predicted.
    // In a fused turn `heat` is false, so these successors lead past it.
    std::int32_t fused_yes = kEnd;
    std::int32_t fused_no = kEnd;
    const Argument* arguments = nullptr;
  };

  bool is_predictable(std::int32_t next) const {
    return next == kEnd || infos_[next].is_predictable;
  }
  bool try_plan(ChartContext& context, const ConditionCache& cache, FastForward& skip) const;
  Tick predict(const ChartContext& context, std::int32_t next, FastForward& skip) const;

  std::vector<Info> infos_;  // One for each instruction.
  bool is_possible_ = false;
};

}  // namespace peril
