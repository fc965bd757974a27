#include "sim/spawn_deaths.h"

#include <algorithm>
#include <utility>

namespace peril {

// A kill log does not say where a life began, so any place where it could have begun counts.
bool SpawnDeaths::is_one(Tick tick, Vec position) {
  const WorldDef& def = scenario_->world_def;
  const Tick age = tick - std::exchange(born_at_, tick);
  const std::optional<Vec> before = std::exchange(last_death_, position);
  if (age > kSpawnSeconds * def.tick_rate) return false;
  const Vec half = scenario_->player.def.half;
  const auto is_near = [&](Vec place) {
    return squared_length(place - position) <=
           squared(std::int64_t{2} * kBodies * std::max(half.x, half.y));
  };
  // After a fall, a player who goes on in place does so from the ground above.
  if (before && def.player_rules.respawn.mode == Respawn::Mode::in_place)
    return is_near({before->x, def.is_side_view ? position.y : before->y});
  return std::ranges::any_of(scenario_->player.starts, is_near) ||
         (before && std::ranges::any_of(def.props, [&](const Prop& prop) {
            return prop.type == Prop::Type::checkpoint && is_near(prop.position);
          }));
}

}  // namespace peril
