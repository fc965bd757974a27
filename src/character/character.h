#pragma once

#include "character/character_def.h"
#include "collision/body.h"

// The character controller. It moves the player and enemies, and the seeker plans with it.
namespace peril {

// What is held in one tick.
struct CharacterInput {
  // The stick, as the step that is wanted. The character takes as much of it as its speed allows.
  // In a side view, y climbs.
  Vec step;
  bool jump = false;
  bool run = false;
  bool sneak = false;
  bool dash = false;

  friend bool operator==(const CharacterInput&, const CharacterInput&) = default;
};

// What a character keeps for the moves that a basic one lacks. Each timer holds the ticks left.
struct MoveState {
  Vec forward{1, 0};  // The direction that was last held.
  Vec dash_velocity;
  Fixed held_jump_speed = 0;
  Tick held_jump = 0;
  Tick coyote = 0;
  Tick jump_buffer = 0;
  Tick dash = 0;
  Tick dash_cooldown = 0;
  Tick unhurt = 0;
  Tick steering_lock = 0;
  Tick stun = 0;
  int air_jumps_used = 0;
  int dashes_used = 0;
  int wall = 0;  // It is -1 or 1 if the last move ended in the air against a wall on that side.
  bool is_jump_down = false;
  bool is_dash_down = false;
  bool can_cut_jump = false;
  bool is_dropping = false;  // It has dropped through a one-way floor, and has not landed since.
  // These two are about the last step, after which the timers may already be 0.
  bool was_stunned = false;
  bool was_dashing = false;

  friend bool operator==(const MoveState&, const MoveState&) = default;
};

struct CharacterState {
  Body body;
  Vec velocity;  // per tick; a basic character keeps only its y
  bool grounded = false;
  bool climbing = false;
  bool hit_ceiling = false;    // A ceiling stopped the last move.
  bool skips_gravity = false;  // The next move has the full speed of a launch.
  MoveState moves;

  Vec position() const { return body.position(); }
  bool has_footing(const CharacterDef& def) const { return !def.falls || grounded || climbing; }
  // Puts the character at rest there, whatever is in the way. What is held stays held.
  void place(Vec position) {
    *this = {.body = Body(position, body.half()),
             .moves = {.forward = moves.forward,
                       .is_jump_down = moves.is_jump_down,
                       .is_dash_down = moves.is_dash_down}};
  }
  // Starts a rise between two steps.
  void leave_ground(Fixed speed) {
    velocity.y = -speed;
    grounded = climbing = false;
    skips_gravity = true;
  }
};

// A character that is still, there. It has no footing if it cannot stay.
CharacterState state_at_rest(const Grid& grid, const Body& body);

// The part of `offset` that `speed` covers.
inline Vec limited(Vec offset, Fixed speed) {
  return squared_length(offset) <= squared(speed) ? offset : heading_of(offset).times(speed);
}

// The pace that the held buttons choose.
Gait gait_for(const CharacterDef& def, const CharacterInput& input);

// Throws the character, as a spring or a hit does. In a side view a part of `velocity` that is 0
// leaves that axis alone. It cannot steer for `lock` ticks, and it regains its air jumps and
// dashes.
void launch(const CharacterDef& def, Vec velocity, Tick lock, CharacterState& state);
// Starts a jump between two steps, which the jump button sustains or cuts like any other.
void bounce(const CharacterDef& def, Fixed speed, CharacterState& state);

// One tick of gravity alone, for a body that has no other moves.
void fall(const Grid& grid, const CharacterDef& def, CharacterState& state);

void slide_along_walls(const Grid& grid, Fixed speed, Vec offset, Body& body);
// A step in a top view, of at most `speed` toward `offset`. Most meet no wall, and end here.
inline void slide_toward(const Grid& grid, Fixed speed, Vec offset, Body& body) {
  if (!body.slide_in_free_bounds(limited(offset, speed)))
    slide_along_walls(grid, speed, offset, body);
}

// A step of a basic character in a side view.
void walk_and_jump(const Grid& grid, const CharacterDef& def, const CharacterInput& input,
                   CharacterState& state);

// These two have every move. With default settings they do what the two above do.
void step_in_top_view(const Grid& grid, const CharacterDef& def, const CharacterInput& input,
                      CharacterState& state);
void step_in_side_view(const Grid& grid, const CharacterDef& def, const CharacterInput& input,
                       CharacterState& state);

// One tick of movement, in either view.
[[gnu::always_inline]] inline void step_character(const Grid& grid, const CharacterDef& def,
                                                  const CharacterInput& input,
                                                  CharacterState& state) {
  if (!def.is_basic)
    return (def.falls ? step_in_side_view : step_in_top_view)(grid, def, input, state);
  def.falls ? walk_and_jump(grid, def, input, state)
            : slide_toward(grid, def.speed, input.step, state.body);
}

}  // namespace peril
