#pragma once

#include "character/character.h"
#include "nav/nav_config.h"

namespace peril {

// Plays one body ahead with the real controller, among the level's walls, platforms and springs.
class ForwardModel {
 public:
  // Without platforms, `grid` must outlive this. With them, it is copied.
  ForwardModel(const NavConfig& config, const Grid& grid, bool has_platforms);

  // Takes the doors as they are in that grid.
  void use(const Grid& grid);
  const Grid& grid() const { return has_platforms_ ? with_platforms_ : *grid_; }

  // Puts the platforms where they are after that tick of the level.
  void set_time(Tick tick) {
    if (has_platforms_) place_platforms(tick);
  }

  // Plays that tick of the level. Returns false if a platform crushes the body.
  bool step(Tick tick, const CharacterInput& input, CharacterState& state) {
    const bool is_free = !has_platforms_ || move_platforms(tick, state);
    const Box before = state.body.box();
    step_character(grid(), config_->character, input, state);
    if (!config_->springs.empty()) use_springs(before, state);
    return is_free;
  }

 private:
  void place_platforms(Tick tick);
  bool move_platforms(Tick tick, CharacterState& state);
  void use_springs(const Box& before, CharacterState& state) const;

  const NavConfig* config_;
  const Grid* grid_;
  bool has_platforms_;
  Grid with_platforms_;
  std::vector<Platform> platforms_;
};

}  // namespace peril
