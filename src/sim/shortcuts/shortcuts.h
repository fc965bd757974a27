#pragma once

#include <vector>

#include "chart/interpreter.h"
#include "sim/shortcuts/condition_cache.h"
#include "sim/shortcuts/fast_forward.h"

namespace peril {

// What the shortcuts keep from tick to tick, by slot. A copy is a snapshot.
struct ShortcutState {
  std::vector<FastForward> fast_forwards;
  std::vector<ConditionCache> caches;
  // No sleeper wakes while the screen's corner is within `wake_gap` of `screen_corner`.
  Vec screen_corner;
  Fixed wake_gap = -1;
};

// The one boundary behind which enemies do less work than the rules spell out. The rules know
// nothing of it, only Simulator calls it, and tests/sim/shortcuts_test.cpp holds play equal with
// and without it. Each shortcut follows from a chart's instructions, so users' charts gain too.
class Shortcuts {
 public:
  Shortcuts(World& world, Interpreter& interpreter, std::span<const Archetype> archetypes,
            Fixed player_top_speed);

  void attach(ShortcutState& state) { state_ = &state; }
  void reset(std::size_t placed);
  void reserve(std::size_t slots);

  // Promises that until catch_up() nothing but the enemies' own turns looks at them. While all of
  // them are fast-forwarded, they are then not even moved.
  void defer_moves() {
    if (!is_deferring_ && may_fast_forward_) schedule_all();
  }
  void catch_up() {
    if (is_deferring_) end_deferring(world_->tick(), SIZE_MAX);
  }

  // Unlike catch_up(), this goes on deferring. It serves a look that changes nothing.
  void update_positions() {
    if (is_deferring_) shift_deferred(world_->tick(), SIZE_MAX);
  }

  // Does what peril::wake_enemies() does, once the screen could have reached a sleeper.
  void wake_enemies();

  // Whether no enemy needs any work in this tick.
  bool is_idle(Tick tick) const {
    return is_deferring_ && due_[static_cast<std::size_t>(tick) % due_.size()] == 0;
  }
  // Plays the turns that need no chart, from that place among the awake on. Returns the place of
  // the next enemy that needs its chart, or the end of that list.
  std::size_t skip_turns(std::size_t place) {
    if (is_deferring_) return skip_due_turns();
    const std::span<const Slot> order = world_->awake();
    const bool may_skip =
        may_fast_forward_ && place < order.size() && state_->fast_forwards[order[place]].is_on();
    return may_skip ? skip_each_turn(place) : place;
  }

  // Does what Interpreter::run_turn() does, and plans to skip the turns that follow.
  void run_chart(Actor& enemy);

  // Call this after any death, since a dead enemy stops and the player may be anywhere.
  void after_deaths();
  // Brings every chart up to date, at the end of an episode.
  void finish();

 private:
  // An enemy has a bit in a word, and a tick has a word in a small table.
  static constexpr std::size_t kMaxDeferredPlaces = 64;
  static constexpr Tick kMaxDeferredTicks = 64;

  struct Analysis {
    FastForwardProgram fast_forward;
    CacheProgram cache;
  };

  bool skip_turn(Actor& enemy, FastForward& skip, Tick tick);
  void schedule(std::size_t place, const FastForward& skip, Tick tick);
  void schedule_all();
  std::size_t skip_each_turn(std::size_t place);
  std::size_t skip_due_turns();
  void shift_deferred(Tick tick, std::size_t first_waiting);
  void end_deferring(Tick tick, std::size_t first_waiting);
  bool bound_contact(const Actor& enemy, FastForward& skip, Tick tick) const;

  World* world_;
  Interpreter* interpreter_;
  ShortcutState* state_ = nullptr;
  std::vector<Analysis> archetypes_;
  Fixed player_top_speed_;
  bool may_fast_forward_ = false;  // Some archetype can be fast-forwarded on this level.
  // While moves are deferred, these hold the places due in each tick, and each one's last move.
  bool is_deferring_ = false;
  std::array<std::uint64_t, kMaxDeferredTicks> due_{};
  std::array<Tick, kMaxDeferredPlaces> moved_at_{};
  // A fused turn may stop at an instruction, from which run_chart() then goes on.
  bool is_turn_begun_ = false;
  std::int32_t rest_of_turn_ = kEnd;
};

}  // namespace peril
