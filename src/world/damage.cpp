#include "world/damage.h"

#include <algorithm>
#include <utility>

#include "collision/hazards.h"
#include "core/assert.h"
#include "world/hit_shapes.h"

namespace peril {
namespace {

bool reaches(const World& world, const Strike& strike, const Actor& attacker, const Actor& victim) {
  const Grid& grid = world.grid();
  const Box box = victim.body.box();
  switch (strike.shape) {
    case Strike::Shape::touch: return touches(world, attacker, victim);
    case Strike::Shape::swing:
      return is_in_reach(grid, Box::around(strike.origin, attacker.body.half()), box,
                         strike.reach) &&
             is_within_arc(strike.origin, strike.facing, strike.spread, victim.position());
    case Strike::Shape::blast:
      return is_in_reach(grid, {strike.origin, strike.origin}, box, strike.reach);
    case Strike::Shape::beam:
      return beam_overlaps(strike.origin, heading_of(strike.facing), strike.reach, strike.spread,
                           box);
    case Strike::Shape::aimed: break;
  }
  return victim.slot == strike.victim;
}

// A projectile's hit is credited to its owner, at the owner's present position and in the state
// that launched it.
Culprit culprit_of(const World& world, const Strike& strike, const Actor& attacker) {
  const bool was_fired = attacker.is_projectile && attacker.owner != kNobody;
  const Actor& blamed = was_fired ? world.actor(attacker.owner) : attacker;
  return {blamed.id, blamed.key, blamed.position(), world.def_of(blamed).kind,
          was_fired ? attacker.launch_state : strike.state};
}

bool moving_hazard_hits(const Prop& hazard, Tick tick, const Box& box) {
  const Vec offset = hazard.path.offset_at(tick);
  const Vec moved = offset - hazard.path.offset_at(tick - 1);
  return std::ranges::any_of(hazard.boxes, [&](const Box& part) {
    return moving_box_hits(part.moved(offset), moved, box);
  });
}

bool is_in_grace(const World& world, const Actor& actor) {
  return world.tick() <= actor.safe_until;
}

// A hit that comes from no place throws its victim backward.
void knock_back(const World& world, Actor& victim, std::optional<Vec> from) {
  const ActorDef& def = world.def_of(victim);
  Vec away = from ? victim.position() - *from : Vec{};
  if (victim.falls) away.y = 0;
  if (away == Vec{}) away = Vec{} - victim.heading.times(kPixel);
  const Vec velocity = victim.falls ? Vec{sign(away.x) * def.knockback.speed, -def.knockback.lift}
                                    : heading_of(away).times(def.knockback.speed);
  victim.velocity.x = 0;
  launch(def.character, velocity, 0, victim);
  victim.moves.stun = def.knockback.stun;
}

// What does a hit, and how hard.
struct Blow {
  int damage = 0;
  StringId cause = kNoString;
  std::optional<Culprit> by;
  std::optional<Vec> from;
  StringId hazard = kNoString;
  bool is_fatal = false;  // It takes all health, whatever extra hits there are.
};

[[gnu::noinline]] void hurt(World& world, Actor& victim, const Blow& blow) {
  PERIL_ASSERT(victim.health >= 0);
  int damage = blow.is_fatal ? victim.health : std::min(blow.damage, victim.health);
  if (damage <= 0) return;
  int& extra_hits = world.state().player.extra_hits;
  if (victim.slot == kPlayer && extra_hits > 0 && !blow.is_fatal) {
    --extra_hits;
    damage = 0;
  }
  victim.health -= damage;
  victim.hurt_at = world.tick();
  if (blow.by) victim.hurt_from = blow.by->position;
  const ActorDef& def = world.def_of(victim);
  // Even with no grace, the player is hurt only once in a tick.
  if (victim.slot == kPlayer || def.grace > 0) victim.safe_until = world.tick() + def.grace;
  if (victim.alive() && def.knockback.exists()) knock_back(world, victim, blow.from);
  world.events().on_hit(world, victim,
                        {victim.id, victim.position(), victim.slot == kPlayer, blow.by, blow.cause,
                         damage, blow.hazard});
}

bool is_stomped(const World& world, const Actor& enemy, const Actor& player, const Stomp& stomp) {
  const Box box = enemy.body.box();
  const Fixed limit = box.low.y + scaled(box.high.y - box.low.y, stomp.depth) - enemy.last_move.y;
  return (with_fall(player.body.box(), player.last_move.y).overlaps(box) ||
          touches(world, enemy, player)) &&
         player.body.box().high.y - player.last_move.y <= limit;
}

void land_stomps(World& world, const Stomp& stomp) {
  Actor& player = world.player();
  if (player.last_move.y <= 0 || !world.state().player.was_airborne) return;
  for (const Slot slot : world.awake()) {
    Actor& enemy = world.actor(slot);
    if (enemy.team == player.team || !enemy.is_fighter() || !world.def_of(enemy).can_be_stomped ||
        !is_stomped(world, enemy, player, stomp))
      continue;
    enemy.stomped_at = world.tick();
    if (!is_in_grace(world, enemy))
      hurt(world, enemy,
           {stomp.damage, world.def().causes.stomp, culprit_of(world, {}, player),
            player.position()});
    bounce(world.def_of(player).character, stomp.bounce, player);
  }
}

// Whether the attacker's touch is harmless to the player, who has just stomped it.
bool was_just_stomped(const World& world, const Actor& attacker) {
  const std::optional<Stomp>& stomp = world.def().player_rules.stomp;
  return stomp && attacker.stomped_at >= 0 && world.tick() <= attacker.stomped_at + stomp->grace;
}

// A projectile hits only the first actor on its way, and is spent even if that one is in grace.
void land_strike(World& world, const Strike& strike, std::span<const Slot> opponents) {
  Actor& attacker = world.actor(strike.attacker);
  const auto land_on = [&](Actor& victim) {
    if (!is_in_grace(world, victim))
      hurt(world, victim,
           {strike.damage, strike.cause, culprit_of(world, strike, attacker),
            strike.shape == Strike::Shape::blast ? strike.origin
                                                 : attacker.position() - attacker.last_move});
  };
  const auto distance_flown = [&](const Actor& victim) {
    return squared_length(victim.position() - (attacker.position() - attacker.last_move));
  };
  const bool is_projectile = strike.shape == Strike::Shape::touch && attacker.is_projectile;
  Actor* first_met = nullptr;
  for (const Slot slot : opponents) {
    Actor& victim = world.actor(slot);
    // A player who died earlier in this tick still stops a projectile.
    if ((slot != kPlayer && !victim.is_fighter()) || !reaches(world, strike, attacker, victim))
      continue;
    if (victim.moves.unhurt > 0 || (slot == kPlayer && strike.shape == Strike::Shape::touch &&
                                    was_just_stomped(world, attacker)))
      continue;
    if (!is_projectile) {
      land_on(victim);
    } else if (!first_met || distance_flown(victim) < distance_flown(*first_met)) {
      first_met = &victim;
    }
  }
  if (!first_met) return;
  land_on(*first_met);
  world.remove(attacker);
}

// Most strikes that follow one another are of one team, so they share a list of opponents.
[[gnu::flatten]] void land_strikes(World& world) {
  std::optional<StringId> listed_team;
  std::span<const Slot> opponents;
  for (const Strike& strike : world.state().strikes) {
    const Actor& attacker = world.actor(strike.attacker);
    if (can_hurt_enemies(world, attacker)) {
      if (std::exchange(listed_team, attacker.team) != attacker.team)
        opponents = world.opponents_of(attacker.team);
      land_strike(world, strike, opponents);
    } else if (attacker.team != world.player().team) {
      land_strike(world, strike, world.awake().first(1));
    }
  }
}

// Of several hazards at once, only the worst hurts.
void touch_hazards(World& world, Actor& actor) {
  const WorldDef& def = world.def();
  const Box box = with_fall(
      actor.body.box(), actor.falls ? std::min(actor.last_move.y,
                                               world.def_of(actor).character.gravity.max_fall_speed)
                                    : 0);
  int damage = touches_hazard(def.grid, box) ? def.hazard_damage : 0;
  StringId hazard = kNoString;
  const auto consider = [&](int index) {
    const Prop& prop = def.props[index];
    if (prop.damage <= damage || !prop.is_on(world.level_tick())) return;
    damage = prop.damage;
    hazard = prop.entry;
  };
  def.prop_index.for_each_at(box, consider);
  for (const int index : def.moving_hazards) {
    if (moving_hazard_hits(def.props[index], world.level_tick(), box)) consider(index);
  }
  if (damage > 0)
    hurt(world, actor, {.damage = damage, .cause = def.causes.hazard, .hazard = hazard});
}

[[gnu::noinline]] void kill_by_terrain(World& world, Actor& actor) {
  const StringId cause = actor.is_crushed ? world.def().causes.crush : world.def().causes.fall;
  if (actor.is_fighter()) hurt(world, actor, {.cause = cause, .is_fatal = true});
  if (actor.slot != kPlayer) world.remove(actor);
}

void apply_terrain_dangers(World& world, Actor& actor) {
  if (!actor.present) return;
  const ActorDef& def = world.def_of(actor);
  if (actor.is_crushed || has_fallen_out(world.def().grid, actor.body)) {
    if (!def.ignores_walls) kill_by_terrain(world, actor);
  } else if (def.hurt_by_hazards && !def.ignores_walls && actor.is_fighter() &&
             !is_in_grace(world, actor) && actor.moves.unhurt == 0) {
    touch_hazards(world, actor);
  }
}

}  // namespace

bool touched_between_ticks(const Actor& attacker, const Actor& victim, int tests) {
  const Vec closing = attacker.last_move - victim.last_move;
  const Vec apart = attacker.position() - victim.position();
  const Vec reach = attacker.body.half() + victim.body.half();
  // A move that is longer than the two bodies may be a leap to another place, with no way between.
  if (std::abs(closing.x) > 2 * reach.x || std::abs(closing.y) > 2 * reach.y) return false;
  // A touch that is only ending was found in the tick before.
  if (std::abs(apart.x - closing.x) < reach.x && std::abs(apart.y - closing.y) < reach.y)
    return false;
  for (int back = 1; back < tests; ++back) {
    if (std::abs(apart.x - closing.x / tests * back) < reach.x &&
        std::abs(apart.y - closing.y / tests * back) < reach.y)
      return true;
  }
  return false;
}

void add_touch_strike(World& world, const Actor& attacker) {
  const auto& causes = world.def().causes;
  const StringId default_cause = attacker.is_projectile ? causes.shot : causes.contact;
  world.state().strikes.push_back({Strike::Shape::touch, attacker.slot, attacker.damage,
                                   attacker.cause != kNoString ? attacker.cause : default_cause,
                                   attacker.state});
}

bool resolve_damage(World& world, bool has_terrain_dangers) {
  if (const std::optional<Stomp>& stomp = world.def().player_rules.stomp)
    land_stomps(world, *stomp);
  land_strikes(world);
  bool has_deaths = false;
  // Only a platform can move a sleeper, and so push it out of the map.
  for (const Slot slot : world.def().platforms.empty() ? world.awake() : world.order()) {
    Actor& actor = world.actor(slot);
    if (actor.is_asleep && !has_fallen_out(world.def().grid, actor.body)) continue;
    if (has_terrain_dangers) apply_terrain_dangers(world, actor);
    has_deaths = has_deaths || (!actor.alive() && actor.hurt_at == world.tick());
  }
  return has_deaths;
}

}  // namespace peril
