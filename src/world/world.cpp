#include "world/world.h"

#include <fmt/core.h>

#include <iterator>

#include "core/assert.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace peril {

World::World(const WorldDef& def, std::vector<ActorDef> actor_defs)
    : def_(&def), actor_defs_(std::move(actor_defs)), grids_(def) {
  if (!def.doors.empty()) unlocked_.emplace(def);
  for (const auto& graph : def.nav_graphs) navigators_.emplace_back(graph);
}

Navigator& World::navigator_for(const ActorDef& def) {
  Navigator& navigator = navigators_[def.nav_graph];
  navigator.set_doors(state_->doors_hash, [&](int door) { return is_done(door); });
  return navigator;
}

void World::reset() {
  static const WorldState empty;
  *state_ = empty;
  state_->props.resize(def_->props.size());
  rebuild_grids();
  place_platforms();
}

void World::save_progress() {
  state_->saved.props = state_->props;
  state_->saved.doors_hash = state_->doors_hash;
  state_->saved.steps_done = state_->goal.steps_done;
}

void World::reset_level() {
  WorldState& now = *state_;
  now.actors.resize(1);
  now.order.resize(1);
  now.awake.resize(1);
  now.free_slots.clear();
  now.strikes.clear();
  now.signals_sent.clear();
  now.signals_heard.clear();
  player().offspring = 0;
  player().path = {};
  now.props = now.saved.props;
  now.doors_hash = now.saved.doors_hash;
  now.goal = {now.saved.steps_done, now.tick};
  now.reset_at = now.tick;
  ++now.prop_changes;
  rebuild_grids();
  place_platforms();
}

void World::set_platform(std::size_t index, const Platform& platform) {
  grids_.set_platform(index, platform);
  if (unlocked_) unlocked_->set_platform(index, platform);
}

void World::place_platforms() {
  for (std::size_t index = 0; index < def_->platforms.size(); ++index)
    set_platform(index, def_->props[def_->platforms[index]].platform_at(level_tick()));
}

void World::rebuild_grids() {
  doors_hash_ = state_->doors_hash;
  if (!unlocked_) return;
  grids_.shut_all();
  unlocked_->shut_all();
  for (const int door : def_->doors) {
    if (prop(door) != PropState::waiting) unlocked_->open(door);
    if (is_done(door)) grids_.open(door);
  }
}

void World::set_prop(int index, PropState state) {
  PERIL_ASSERT(state != PropState::waiting);
  state_->props[index] = state;
  ++state_->prop_changes;
  if (def_->props[index].type != Prop::Type::door) return;
  planning_grids(state == PropState::unlocked ? kPlayer : kNobody).open(index);
  doors_hash_ = state_->doors_hash += hash_combine(0, index, state);
  for (const Slot slot : order()) actor(slot).path = {};
}

Actor& World::make_actor(int def, Vec position) {
  auto slot = static_cast<Slot>(state_->actors.size());
  if (state_->free_slots.empty()) {
    state_->actors.emplace_back();
  } else {
    slot = state_->free_slots.back();
    state_->free_slots.pop_back();
    PERIL_ASSERT(!actor(slot).present);
    actor(slot) = {};
  }
  const ActorDef& settings = actor_defs_[def];
  Actor& made = actor(slot);
  made.slot = slot;
  made.def = def;
  made.body = Body(position, settings.half);
  made.falls = settings.falls;
  made.is_projectile = settings.is_projectile;
  made.grounded = settings.falls && stands(grid(), made.body.box());
  made.start = position;
  made.health = settings.health;
  made.harmful = settings.hurts_on_touch;
  return made;
}

Actor& World::add(int def, StringId name, Vec position) {
  PERIL_ASSERT(level_tick() == 0);
  Actor& added = make_actor(def, position);
  added.root = added.slot;
  added.id = {name};
  added.key = def_->strings.hash(name);
  added.team = def_of(added).team.value_or(def_->enemy);
  added.damage = def_of(added).damage.value_or(1);
  added.face(0);
  added.is_asleep = def_of(added).wake_margin.has_value();
  state_->order.push_back(added.slot);
  if (added.is_asleep) {
    added.state = def_->asleep;
  } else {
    state_->awake.push_back(added.slot);
  }
  return added;
}

std::span<const Slot> World::opponents_of(StringId team) {
  opponents_.clear();
  opponents_.reserve(state_->order.capacity());
  std::ranges::copy_if(awake(), std::back_inserter(opponents_),
                       [&](Slot slot) { return actor(slot).team != team; });
  return opponents_;
}

bool World::has_room_for(const ActorDef& def, Vec position) const {
  const Box box = Box::around(position, def.half);
  return def.goes_anywhere() ||
         (grids_.grid_numbered(def.grid).fits(box) && box.low.y < grid().layout().rows.end());
}

void World::reserve_spawns(std::size_t count) {
  std::vector<Actor>& actors = state_->actors;
  if (actors.size() + count > actors.capacity())
    actors.reserve(std::max(actors.size() + count, 2 * actors.capacity()));
}

Actor* World::spawn(Actor& parent, int def, Vec position) {
  // What a projectile spawns belongs to whoever fired the projectile.
  const bool is_shrapnel = parent.is_projectile && parent.owner != kNobody;
  Actor& owner = is_shrapnel ? actor(parent.owner) : parent;
  const auto refuse = [&](const std::string& limit) {
    return InputError(fmt::format("at tick {}, {} in its state {} spawns past the limit of {}",
                                  tick(), in_quotes(def_->text(parent.id)),
                                  in_quotes(def_->strings.text(parent.state)), limit));
  };
  if (order().size() >= limits::kActors)
    throw refuse(grouped(limits::kActors) + " actors alive at once");
  if (owner.id.generations() == ActorId::kMaxGenerations)
    throw refuse(fmt::format("{} generations", ActorId::kMaxGenerations));
  if (!has_room_for(actor_defs_[def], position)) return nullptr;

  PERIL_ASSERT(state_->actors.size() < state_->actors.capacity());
  Actor& child = make_actor(def, position);
  child.root = owner.root;
  child.owner = owner.slot;
  ++owner.offspring;
  child.id = owner.id;
  child.id.numbers[owner.id.generations()] = ++owner.spawned;
  child.key = hash_combine(owner.key, owner.spawned);
  child.team = def_of(child).team.value_or(parent.team);
  child.damage = def_of(child).damage.value_or(parent.damage);
  child.launch_state = is_shrapnel ? parent.launch_state : parent.state;
  child.cause = child.is_projectile ? parent.cause : kNoString;
  child.face(parent.facing);
  for (std::vector<Slot>* slots : {&state_->order, &state_->awake})
    slots->insert(std::ranges::find(*slots, parent.slot) + 1, child.slot);
  return &child;
}

// A removed actor keeps its slot while it has offspring, since their kills are credited to it.
// Placed actors always keep their slots, because the goal reads them.
void World::flush_removed() {
  PERIL_ASSERT(player().present);
  const auto release_if_unused = [&](const Actor& removed) {
    if (!removed.present && removed.offspring == 0 && removed.root != removed.slot)
      state_->free_slots.push_back(removed.slot);
  };
  for (const Slot slot : order()) release_if_unused(actor(slot));
  for (const Slot slot : order()) {
    if (actor(slot).present || actor(slot).owner == kNobody) continue;
    Actor& owner = actor(actor(slot).owner);
    PERIL_ASSERT(owner.offspring > 0);
    --owner.offspring;
    release_if_unused(owner);
  }
  for (std::vector<Slot>* slots : {&state_->order, &state_->awake})
    std::erase_if(*slots, [&](Slot slot) { return !actor(slot).present; });
  state_->has_removed_actors = false;
}

}  // namespace peril
