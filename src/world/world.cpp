#include "world/world.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace peril {

World::World(const Stage& stage, const Capacity& capacity)
    : stage_(&stage), layout_(stage), things_(stage.things.size()) {
  if (!stage.doors.empty()) unlocked_.emplace(stage);
  actors_.reserve(capacity.actors);
  order_.reserve(capacity.actors);
  free_slots_.reserve(capacity.actors);
  sent_.reserve(capacity.deeds);
  arrived_.reserve(capacity.deeds);
}

void World::clear() {
  tick_ = 0;
  digest_ = 0;
  has_leavers_ = false;
  actors_.clear();
  order_.clear();
  free_slots_.clear();
  sent_.clear();
  arrived_.clear();
  layout_.shut_all();
  if (unlocked_) unlocked_->shut_all();
  std::ranges::fill(things_, ThingState::waiting);
  thing_changes_ = 0;
  checkpoint = nullptr;
}

void World::set_thing(int index, ThingState state) {
  things_[index] = state;
  ++thing_changes_;
  if (stage_->things[index].type != Thing::Type::door) return;
  layout_for(state == ThingState::unlocked ? kPlayer : kNobody).open(index);
  for (const Slot slot : order_) actors_[slot].path = {};
}

Actor& World::make_actor(const Build& build, Vec position) {
  auto slot = static_cast<Slot>(actors_.size());
  if (free_slots_.empty()) {
    actors_.emplace_back();
  } else {
    slot = free_slots_.back();
    free_slots_.pop_back();
    actors_[slot] = {};
  }
  Actor& actor = actors_[slot];
  actor.slot = slot;
  actor.build = &build;
  actor.body = Body(position, build.half);
  actor.flight.grounded = build.falls && stands(grid(), actor.body.box());
  actor.start = position;
  actor.health = build.health;
  actor.harmful = build.hurts_on_touch;
  actor.counted_until = tick_;
  return actor;
}

Actor& World::add(const Build& build, Word name, Vec position) {
  Actor& actor = make_actor(build, position);
  actor.root = actor.slot;
  actor.id = {name};
  actor.key = stage_->words.hash(name);
  actor.team = build.team.value_or(stage_->enemy);
  actor.damage = build.damage.value_or(1);
  actor.face(0);
  order_.push_back(actor.slot);
  return actor;
}

bool World::has_room_for(const Build& build, Vec position) const {
  const Box box = Box::around(position, build.half);
  return build.goes_anywhere() ||
         (grid_for(build).fits(box) && box.low.y < grid().frame().rows.end());
}

Actor* World::spawn(Actor& parent, const Build& build, Vec position) {
  const bool is_shrapnel = parent.build->is_projectile && parent.owner != kNobody;
  Actor& owner = is_shrapnel ? actors_[parent.owner] : parent;
  const auto refuse = [&](const std::string& limit) {
    return InputError(fmt::format("at tick {}, {} in its state {} spawns past the limit of {}",
                                  tick_, in_quotes(stage_->text(parent.id)),
                                  in_quotes(stage_->words.text(parent.state)), limit));
  };
  if (order_.size() >= limits::kActors)
    throw refuse(grouped(limits::kActors) + " actors alive at once");
  if (owner.id.generations() == ActorId::kMostGenerations)
    throw refuse(fmt::format("{} generations", ActorId::kMostGenerations));
  if (!has_room_for(build, position)) return nullptr;

  Actor& actor = make_actor(build, position);
  actor.root = owner.root;
  actor.owner = owner.slot;
  ++owner.offspring;
  actor.id = owner.id;
  actor.id.numbers[owner.id.generations()] = ++owner.spawned;
  actor.key = hashed(owner.key, owner.spawned);
  actor.team = build.team.value_or(parent.team);
  actor.damage = build.damage.value_or(parent.damage);
  actor.launch_state = is_shrapnel ? parent.launch_state : parent.state;
  actor.cause = build.is_projectile ? parent.cause : kNoWord;
  actor.face(parent.facing);
  order_.insert(std::ranges::find(order_, parent.slot) + 1, actor.slot);
  return &actor;
}

// An actor that has left keeps its slot while it has offspring, since their kills are still its
// own. Placed actors keep theirs for good, for the goal to read.
void World::sweep() {
  const auto release_if_unused = [&](const Actor& actor) {
    if (!actor.present && actor.offspring == 0 && actor.root != actor.slot)
      free_slots_.push_back(actor.slot);
  };
  for (const Slot slot : order_) {
    if (!actors_[slot].present) release_if_unused(actors_[slot]);
  }
  for (const Slot slot : order_) {
    if (actors_[slot].present || actors_[slot].owner == kNobody) continue;
    Actor& owner = actors_[actors_[slot].owner];
    --owner.offspring;
    release_if_unused(owner);
  }
  std::erase_if(order_, [&](Slot slot) { return !actors_[slot].present; });
  has_leavers_ = false;
}

}  // namespace peril
