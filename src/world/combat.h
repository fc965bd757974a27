#pragma once

#include <span>
#include <vector>

#include "world/events.h"
#include "world/world.h"

namespace peril {

// Collects the tick's attacks while actors act, then lands them in that same order.
class Combat {
 public:
  Combat(World& world, int capacity);

  void watch(HitWatcher* watcher) { watcher_ = watcher; }

  // Forgets the last tick's attacks and deaths.
  void clear() {
    touches_.clear();
    deaths_.clear();
  }

  // For a harmful actor that overlaps the player after its turn.
  void touch(const Actor& actor) { touches_.push_back(actor.slot); }

  bool has_attacks() const { return !touches_.empty(); }
  void land();

  // The hits that killed in this tick.
  std::span<const Hit> deaths() const { return deaths_; }

 private:
  void hurt(Actor& victim, const Actor& attacker, Word cause);

  World* world_;
  HitWatcher* watcher_ = nullptr;
  std::vector<Slot> touches_;
  std::vector<Hit> deaths_;
};

}  // namespace peril
