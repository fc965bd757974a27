#include "world/combat.h"

#include <algorithm>

namespace peril {

Combat::Combat(World& world, int capacity) : world_(&world) {
  touches_.reserve(capacity);
  deaths_.reserve(capacity);
}

void Combat::land() {
  for (const Slot slot : touches_)
    hurt(world_->player(), world_->actor(slot), world_->stage().contact);
}

void Combat::hurt(Actor& victim, const Actor& attacker, Word cause) {
  const int damage = std::min(attacker.build->damage, victim.health);
  if (damage <= 0 || world_->tick() <= victim.safe_until) return;
  victim.health -= damage;
  victim.safe_until = world_->tick() + victim.build->grace;
  const Culprit by{attacker.id, attacker.position(), attacker.build->kind, attacker.build->brain,
                   attacker.state};
  const Hit hit{victim.id, victim.position(), victim.slot == kPlayer, by, cause, damage};
  world_->record(victim.key, hit.position.x, hit.position.y, damage,
                 world_->stage().words.hash(cause), attacker.key, by.position.x, by.position.y);
  if (watcher_) watcher_->on_hit(hit);
  if (!victim.alive()) deaths_.push_back(hit);
}

}  // namespace peril
