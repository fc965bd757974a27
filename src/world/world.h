#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.h"
#include "world/actor.h"
#include "world/stage.h"

namespace peril {

// The actors of one episode. Its tables are sized once and reused, so play never allocates.
class World {
 public:
  World(const Stage& stage, int capacity);

  const Stage& stage() const { return *stage_; }
  const Grid& grid() const { return stage_->grid; }
  Tick tick() const { return tick_; }

  // Back to tick 0, with nobody in it.
  void clear();
  void next_tick() { ++tick_; }

  // Last in the order. The first one added is the player.
  Actor& add(const Build& build, Word name, Vec position);

  Actor& player() { return actors_[kPlayer]; }
  const Actor& player() const { return actors_[kPlayer]; }
  Actor& actor(Slot slot) { return actors_[slot]; }
  const Actor& actor(Slot slot) const { return actors_[slot]; }
  // The order in which actors act and hit, the player first.
  std::span<const Slot> order() const { return order_; }

  // Folds an event into the episode's digest.
  template <class... Numbers>
  void record(Numbers... numbers) {
    digest_ = hashed(digest_, tick_, numbers...);
  }
  std::uint64_t digest() const { return digest_; }

 private:
  const Stage* stage_;
  Tick tick_ = 0;
  std::vector<Actor> actors_;
  std::vector<Slot> order_;
  std::uint64_t digest_ = 0;
};

}  // namespace peril
