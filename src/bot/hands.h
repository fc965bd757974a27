#pragma once

#include <optional>

#include "bot/eyes.h"
#include "core/random.h"
#include "world/player.h"

namespace peril {

// Between what the seeker means to do and what it does: slips of the controls, and aim.
class Hands {
 public:
  Hands(const Eyes& eyes, const Abilities& abilities) : eyes_(&eyes), abilities_(&abilities) {}

  void start(const Persona& persona, Random random);

  // Once in each tick, before stride(). Returns whether this tick's is a slip.
  bool slips();
  Stride stride(const Stride& meant);

  bool can_attack() const { return abilities_->attack && eyes_->tick() >= ready_at_; }
  // At the quarry or else the nearest foe, if that seems to be in reach of a body that stands
  // there.
  std::optional<Angle> attack(std::uint64_t quarry);

 private:
  void draw_next_slip();

  const Eyes* eyes_;
  const Abilities* abilities_;
  const Persona* persona_ = nullptr;
  Random random_;
  Tick slip_start_ = 0;
  Tick slip_end_ = 0;
  Stride last_;
  Tick ready_at_ = 0;
};

}  // namespace peril
