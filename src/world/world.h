#pragma once

#include <span>
#include <vector>

#include "nav/navigator.h"
#include "world/dynamic_grid.h"
#include "world/events.h"
#include "world/world_def.h"
#include "world/world_state.h"

namespace peril {

// The context that the rules run in: the constant definitions, one WorldState, and the grids that
// follow from that state's doors. A World holds no game state itself, and can be attached to any.
class World {
 public:
  World(const WorldDef& def, std::vector<ActorDef> actor_defs);

  // `state` and `events` must outlive their use. The grids are rebuilt only if the doors differ
  // from the last state's.
  void attach(WorldState& state, WorldEvents& events) {
    state_ = &state;
    events_ = &events;
    if (state.doors_hash != doors_hash_) rebuild_grids();
    if (!def_->platforms.empty()) place_platforms();
  }
  // Puts the state back to tick 0 with no actors. Its tables keep their memory.
  void reset();

  // Remembers the props and the goal as they are, for reset_level().
  void save_progress();
  // Removes every actor but the player, and puts the props and the goal back as they were saved.
  void reset_level();

  const WorldDef& def() const { return *def_; }
  std::span<const ActorDef> actor_defs() const { return actor_defs_; }
  const ActorDef& actor_def(int index) const { return actor_defs_[index]; }
  const ActorDef& def_of(const Actor& actor) const { return actor_defs_[actor.def]; }
  WorldState& state() { return *state_; }
  const WorldState& state() const { return *state_; }
  WorldEvents& events() const { return *events_; }
  Tick tick() const { return state_->tick; }
  // The ticks since the level was last reset.
  Tick level_tick() const { return state_->tick - state_->reset_at; }

  const Grid& grid() const { return grids_.grid(); }
  // The grid that the actor moves on. For a leashed actor, everything outside the leash is solid.
  const Grid& grid_for(const Actor& actor) const {
    return grids_.grid_numbered(def_of(actor).grid);
  }
  // The grids that an actor plans on. For the player, unlocked doors count as open.
  DynamicGrid& planning_grids(Slot slot) {
    return slot == kPlayer && unlocked_ ? *unlocked_ : grids_;
  }
  const Grid& players_grid() const { return unlocked_ ? unlocked_->grid() : grid(); }

  // For an actor that has a `nav_graph`.
  Navigator& navigator_for(const ActorDef& def);

  Actor& player() { return actor(kPlayer); }
  const Actor& player() const { return actor(kPlayer); }
  Actor& actor(Slot slot) { return state_->actors[slot]; }
  const Actor& actor(Slot slot) const { return state_->actors[slot]; }
  std::span<const Slot> order() const { return state_->order; }
  std::span<const Slot> awake() const { return state_->awake; }
  bool has_sleepers() const { return awake().size() < order().size(); }
  // The actors of other teams that are awake, in order. The list lasts until the next call.
  std::span<const Slot> opponents_of(StringId team);

  // Adds a placed actor, last in the order. The first one added is the player.
  Actor& add(int def, StringId name, Vec position);
  bool has_room_for(const ActorDef& def, Vec position) const;
  // Makes room for that many spawns, so that references to actors stay valid through them.
  void reserve_spawns(std::size_t count);
  // Adds an actor right after `parent` in the order, or returns null where it would not fit. Throws
  // InputError past the limits on actors and generations.
  Actor* spawn(Actor& parent, int def, Vec position);
  // The actor keeps its place in the order until flush_removed().
  void remove(Actor& actor) {
    actor.present = false;
    state_->has_removed_actors = true;
  }
  void flush_removed();

  // The nearest other actor that passes a test. A tie goes to the first in the order.
  template <class Test>
  const Actor* nearest(const Actor& to, Test test) const {
    const Actor* found = nullptr;
    std::int64_t least = INT64_MAX;
    for (const Slot slot : order()) {
      const Actor& other = actor(slot);
      if (slot == to.slot) continue;
      const std::int64_t distance = squared_length(other.position() - to.position());
      if (distance >= least || !test(other)) continue;
      found = &other;
      least = distance;
    }
    return found;
  }

  PropState prop(int index) const { return state_->props[index]; }
  bool is_done(int index) const { return prop(index) == PropState::done; }
  void set_prop(int index, PropState state);
  // `index` counts in WorldDef::platforms.
  void set_platform(std::size_t index, const Platform& platform);

 private:
  Actor& make_actor(int def, Vec position);
  void rebuild_grids();
  void place_platforms();

  const WorldDef* def_;
  std::vector<ActorDef> actor_defs_;
  WorldState* state_ = nullptr;
  WorldEvents* events_ = nullptr;
  DynamicGrid grids_;
  std::optional<DynamicGrid> unlocked_;
  std::vector<Navigator> navigators_;
  std::vector<Slot> opponents_;
  std::uint64_t doors_hash_ = 0;
};

}  // namespace peril
