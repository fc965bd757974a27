#include "world/things.h"

#include <algorithm>

namespace peril {
namespace {

using Type = Thing::Type;

void finish(World& world, int index, WorldWatcher* watcher) {
  const Thing& thing = world.stage().things[index];
  world.set_thing(index, ThingState::done);
  world.record(world.stage().words.hash(thing.name));
  if (watcher) watcher->on_thing(thing);
}

// A key has to be brought to its door, while a switch works from afar.
bool opens_from_afar(const World& world, const Thing& door) {
  const auto is_thrown = [&](int lever) { return world.is_done(lever); };
  const auto is_lever = [&](int need) { return world.stage().things[need].type == Type::lever; };
  return std::ranges::any_of(door.switches, is_thrown) ||
         (!door.needs.empty() && std::ranges::all_of(door.needs, is_lever));
}

void unlock_doors(World& world, WorldWatcher* watcher) {
  for (const int index : world.stage().doors) {
    const Thing& door = world.stage().things[index];
    if (world.is_done(index) || !door.is_unlocked([&](int need) { return world.is_done(need); }))
      continue;
    if (world.thing(index) == ThingState::waiting) world.set_thing(index, ThingState::unlocked);
    if (opens_from_afar(world, door)) finish(world, index, watcher);
  }
}

}  // namespace

void set_up_things(World& world) { unlock_doors(world, nullptr); }

void use_things(World& world, WorldWatcher* watcher) {
  const Stage& stage = world.stage();
  Actor& player = world.player();
  stage.thing_index.for_each_at(player.body.box(), [&](int index) {
    const Thing& thing = stage.things[index];
    if (thing.type == Type::checkpoint && world.checkpoint != &thing) {
      world.checkpoint = &thing;
      finish(world, index, watcher);
    } else if ((thing.type == Type::pickup || thing.type == Type::lever) && !world.is_done(index)) {
      player.health = std::min(player.build->health, player.health + thing.health);
      finish(world, index, watcher);
      unlock_doors(world, watcher);
    }
  });
  stage.door_index.for_each_at(player.body.box().grown(stage.door_reach), [&](int index) {
    if (world.thing(index) == ThingState::unlocked) finish(world, index, watcher);
  });
}

}  // namespace peril
