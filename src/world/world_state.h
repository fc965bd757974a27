#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/random.h"
#include "world/actor.h"

namespace peril {

// One attack, which hurts every actor of another team that is inside its shape.
struct Strike {
  enum class Shape : std::uint8_t {
    touch,  // The attacker's own box.
    swing,  // `reach` from the attacker's box, within the angle `spread` about `facing`.
    blast,  // `reach` about `origin`, as far as walls allow.
    beam,   // `reach` long from `origin` along `facing`, and `spread` wide.
    aimed,  // `victim` alone.
  };

  Shape shape = Shape::touch;
  Slot attacker = kNobody;
  int damage = 0;
  StringId cause = kNoString;
  StringId state = kNoString;  // The attacker's state as it struck, which it may since have left.
  Vec origin;
  Angle facing = 0;
  Fixed reach = 0;
  std::int32_t spread = 0;
  Slot victim = kNobody;
};

// A call to the rest of a team, which is heard in the next tick.
struct Signal {
  StringId name = kNoString;
  StringId team = kNoString;
  std::uint64_t sender = 0;  // The sender's key.
  Vec from;
  Fixed range = 0;
  Vec place;  // The place that the signal is about.
};

struct AttackState {
  static constexpr int kMaxAttacks = 8;

  std::array<Tick, kMaxAttacks> ready_at{};
  // The rest describe the latest attack.
  int index = 0;
  Tick lands_at = 0;    // It is 0 once the attack has landed, or was interrupted.
  Tick busy_until = 0;  // This is the last tick of its recovery.
  Angle aim = 0;
};

enum class PropState : std::uint8_t { waiting, unlocked, done };

enum class Outcome : std::uint8_t { playing, win, loss, timeout };

constexpr const char* name_of(Outcome outcome) {
  constexpr std::array kNames{"playing", "win", "loss", "timeout"};
  return kNames[static_cast<std::size_t>(outcome)];
}

// The player's state, besides its Actor.
struct PlayerState {
  static constexpr int kNoCheckpoint = -1;

  int deaths = 0;
  Vec last_death;
  int checkpoint = kNoCheckpoint;  // The last one touched, as an index into WorldDef::props.
  int extra_hits = 0;
  Fixed noise = 0;                 // How far the player can be heard in this tick.
  bool was_airborne = false;       // The player began this tick in the air.
  std::optional<Vec> last_ground;  // It is kept only where a life can start there.
  AttackState attacks;
  Random start_random;  // Draws one of the starts for each life.
};

// How far the player is through the goal, whose steps are done in order.
struct GoalProgress {
  std::size_t steps_done = 0;
  Tick last_step_at = 0;
};

// What a reset of the level goes back to: the start, or the moment of the last checkpoint.
struct SavedProgress {
  std::vector<PropState> props;
  std::uint64_t doors_hash = 0;
  std::size_t steps_done = 0;
};

// Everything in the world that changes during an episode. It holds indices and no pointers, so a
// copy is a snapshot.
struct WorldState {
  Tick tick = 0;
  Tick reset_at = 0;  // Platforms and timed hazards count their time from this tick.
  Outcome outcome = Outcome::playing;
  PlayerState player;
  GoalProgress goal;

  std::vector<Actor> actors;  // by slot
  std::vector<Slot> order;    // The order in which actors act and hit, the player first.
  std::vector<Slot> awake;    // The same order, without the actors that sleep.
  std::vector<Slot> free_slots;
  bool has_removed_actors = false;

  std::vector<PropState> props;
  int prop_changes = 0;          // Rises with each change to a prop, so that a bot can notice.
  std::uint64_t doors_hash = 0;  // Tells a World whether its grids show these doors.

  SavedProgress saved;

  std::vector<Strike> strikes;  // The attacks of the latest tick, in the order in which they land.
  std::vector<Signal> signals_sent;
  std::vector<Signal> signals_heard;
};

}  // namespace peril
