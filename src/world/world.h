#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.h"
#include "world/actor.h"
#include "world/layout.h"
#include "world/stage.h"

namespace peril {

// How large the tables of one episode must be for no tick to allocate.
struct Capacity {
  std::size_t actors = 0;
  std::size_t deeds = 0;   // Attacks in one tick, and also signals.
  std::size_t memory = 0;  // Numbers in the largest chart's memory.
};

struct Signal {
  Word name = kNoWord;
  Word team = kNoWord;
  std::uint64_t sender = 0;  // Its key.
  Vec from;
  Fixed range = 0;
  Vec place;  // What it is about.
};

enum class ThingState : std::uint8_t { waiting, unlocked, done };

// The actors and things of one episode. Its tables are sized once and reused, so play never
// allocates.
class World {
 public:
  World(const Stage& stage, const Capacity& capacity);

  const Stage& stage() const { return *stage_; }
  const Grid& grid() const { return layout_.grid(); }
  // What a body moves by: to one on a leash, all outside it is wall.
  const Grid& grid_for(const Build& build) const { return layout_.grid_within(build.leash); }
  // What an actor plans by. To the player, a door that will open is no wall.
  Layout& layout_for(Slot slot) { return slot == kPlayer && unlocked_ ? *unlocked_ : layout_; }
  const Grid& players_grid() const { return unlocked_ ? unlocked_->grid() : grid(); }
  Tick tick() const { return tick_; }

  // Back to tick 0, with nobody in it.
  void clear();
  void next_tick() {
    ++tick_;
    if (sent_.empty() && arrived_.empty()) return;
    arrived_.swap(sent_);
    sent_.clear();
  }

  // Last in the order. The first one added is the player.
  Actor& add(const Build& build, Word name, Vec position);
  bool has_room_for(const Build& build, Vec position) const;
  // Right after `parent` in the order. Null where it would not fit. Throws InputError past the
  // limits on actors and generations.
  Actor* spawn(Actor& parent, const Build& build, Vec position);
  // It keeps its place in the order until sweep().
  void remove(Actor& actor) {
    actor.present = false;
    has_leavers_ = true;
  }
  bool has_leavers() const { return has_leavers_; }
  void sweep();

  Actor& player() { return actors_[kPlayer]; }
  const Actor& player() const { return actors_[kPlayer]; }
  Actor& actor(Slot slot) { return actors_[slot]; }
  const Actor& actor(Slot slot) const { return actors_[slot]; }
  // The order in which actors act and hit, the player first. Spawning changes it.
  std::span<const Slot> order() const { return order_; }

  // The nearest other actor that passes a test; of equals, the first in the order.
  template <class Test>
  const Actor* nearest(const Actor& to, Test test) const {
    const Actor* found = nullptr;
    std::int64_t least = INT64_MAX;
    for (const Slot slot : order_) {
      const Actor& other = actors_[slot];
      const std::int64_t distance = squared_length(other.position() - to.position());
      if (distance >= least || slot == to.slot || !test(other)) continue;
      found = &other;
      least = distance;
    }
    return found;
  }

  ThingState thing(int index) const { return things_[index]; }
  bool is_done(int index) const { return things_[index] == ThingState::done; }
  void set_thing(int index, ThingState state);
  // It rises with each change to a thing.
  int thing_changes() const { return thing_changes_; }

  void send(const Signal& signal) { sent_.push_back(signal); }
  // Those sent in the tick before.
  std::span<const Signal> signals() const { return arrived_; }

  // Folds an event into the episode's digest.
  template <class... Numbers>
  void record(Numbers... numbers) {
    digest_ = hashed(digest_, tick_, numbers...);
  }
  std::uint64_t digest() const { return digest_; }

  const Thing* checkpoint = nullptr;  // The last one touched.

 private:
  Actor& make_actor(const Build& build, Vec position);

  const Stage* stage_;
  Tick tick_ = 0;
  bool has_leavers_ = false;
  std::vector<Actor> actors_;
  std::vector<Slot> order_;
  std::vector<Slot> free_slots_;
  std::vector<Signal> sent_;
  std::vector<Signal> arrived_;
  Layout layout_;
  std::optional<Layout> unlocked_;
  std::vector<ThingState> things_;
  int thing_changes_ = 0;
  std::uint64_t digest_ = 0;
};

}  // namespace peril
