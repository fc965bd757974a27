#include "world/world.h"

namespace peril {

World::World(const Stage& stage, int capacity) : stage_(&stage) {
  actors_.reserve(capacity);
  order_.reserve(capacity);
}

void World::clear() {
  tick_ = 0;
  digest_ = 0;
  actors_.clear();
  order_.clear();
}

Actor& World::add(const Build& build, Word name, Vec position) {
  Actor& actor = actors_.emplace_back();
  actor.slot = static_cast<Slot>(actors_.size() - 1);
  actor.id = {name};
  actor.key = stage_->words.hash(name);
  actor.build = &build;
  actor.body = {position, build.half};
  actor.start = position;
  actor.face(0);
  actor.health = build.health;
  actor.harmful = build.hurts_on_touch;
  order_.push_back(actor.slot);
  return actor;
}

}  // namespace peril
