#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "brain/chart.h"
#include "brain/coast.h"
#include "brain/lull.h"
#include "core/field.h"
#include "core/random.h"
#include "world/combat.h"

namespace peril {

class Lore;
class Program;
struct Breed;
struct Wits;

constexpr int kNoState = -1;

// What a chart keeps for one actor.
struct Mind {
  const Program* program = nullptr;
  std::int32_t* memory = nullptr;
  Random random;
  int first_counter = 0;  // Of its breed's states, in the census.
  int state = kNoState;
  Tick entered = 0;
  int waypoint = 0;
  std::optional<Vec> signal_place;
  Coast coast{0};      // The last one planned.
  int rut = kNoState;  // A state in which every coast is like that one, but for its length.
  bool roves = false;  // That coast was in a rut, and Machine::rove() can take the next turn.
  Tick last_turn = 0;
  Lull lull;

  // Both are null unless it is cunning in this episode, and a spawned actor has only the lore.
  const Lore* lore = nullptr;
  Wits* wits = nullptr;
  bool reads_heat = false;

  // For telling when it is stuck, or has gone quiet.
  Tick last_deed = 0;
  Tick first_thwarted = 0;
  Tick last_thwarted = 0;
  Tick thwarted_ticks = 0;  // Since it last got anywhere.

  // Drawing the wait for the next success costs one draw, where rolling would cost one a tick.
  bool rolls(const Argument& percent, std::int32_t& rolls_left) {
    if (percent.variable != kNoVariable) return random.chance(memory[percent.variable]);
    if (!percent.odds) return false;
    if (rolls_left == 0) rolls_left = random.rolls_until(*percent.odds);
    if (--rolls_left > 0) return false;
    rolls_left = random.rolls_until(*percent.odds);
    return true;
  }

  std::int32_t draws_one_of(std::span<const std::int32_t> items) {
    return items[items.size() == 1 ? 0 : random.below(static_cast<std::int32_t>(items.size()))];
  }
};

// A value that a sense measured, for a trace.
struct Reading {
  std::string_view name;
  Type type;
  std::int32_t value;
};

// All that a sense or an action can reach, while one actor has its turn.
struct Turn {
  World& world;
  Combat& combat;
  std::span<const Breed> breeds;
  Wits* wits;  // For each placed actor, by its slot.
  Actor* self = nullptr;
  Mind* mind = nullptr;
  std::vector<Reading>* readings = nullptr;  // Null unless it is traced.

  // A `goto` under way.
  int next_state = kNoState;
  int drawn_state = kNoState;
  std::int32_t weight_so_far = 0;

  Tick ticks_in_state() const { return world.tick() - mind->entered; }

  // `measure` is called only in a trace.
  template <class Measure>
  void note(std::string_view name, Type type, Measure measure) const {
    if (readings) readings->push_back({name, type, measure()});
  }

  // It wanted to move in this tick, and could not.
  void note_thwarted() const {
    if (mind->thwarted_ticks == 0) mind->first_thwarted = world.tick();
    mind->thwarted_ticks += mind->last_thwarted != world.tick() ? 1 : 0;
    mind->last_thwarted = world.tick();
  }

  // After a move that was meant to go `speed` from `from`.
  void note_move(Vec from, Fixed speed) const {
    // Creeping along a wall at a quarter of its speed is no way out.
    if (self->headway == Headway::blocked &&
        16 * std::min(squared_length(self->position() - from), squared(speed)) <= squared(speed)) {
      note_thwarted();
    } else {
      mind->thwarted_ticks = 0;
    }
  }
};

}  // namespace peril
