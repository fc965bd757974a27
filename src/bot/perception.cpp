#include "bot/perception.h"

#include "character/floors.h"
#include "collision/sight.h"
#include "world/hit_shapes.h"
#include "world/screen.h"

namespace peril {
namespace {

constexpr std::size_t kMaxBeams = 4;
// It misjudges a foe in the same way for this long, so that a second look does not put it right.
constexpr double kMisjudgeSeconds = 2;
// A foe is as urgent as it is near, now or this much later.
constexpr double kUrgencySeconds = 0.4;
constexpr double kForecastSeconds = 4;
// It looks this far ahead of a walker for a ledge.
constexpr double kLedgeSeconds = 1.8;
// A foe that goes within this angle of straight at the player is coming after it.
constexpr Angle kPursuitArc = 70 * kDegree;
// One that was doing so, or has just set off, need only head within this angle.
constexpr Angle kLeavingArc = 200 * kDegree;
// A foe that goes out of sight is expected where it was heading for this long.
constexpr double kMemorySeconds = 1;
// A foe whose touch is harmless is only as urgent as one that is this many times as far.
constexpr int kHarmlessTimes = 3;

}  // namespace

Perception::Perception(const Surroundings& surroundings, std::span<const Appearance> appearances,
                       double slowest_reaction)
    : world_(surroundings.world),
      goal_(surroundings.goal),
      death_cost_(surroundings.death_cost),
      appearances_(appearances),
      period_(ticks_in(kGlanceSeconds)),
      glances_(ticks_in(slowest_reaction) / period_ + 3) {
  for (Glance& item : glances_) {
    item.sightings.reserve(kMaxSightings + 1);
    item.beams.reserve(kMaxBeams);
  }
}

void Perception::start(const Persona& persona, const HumanLimits& limits, std::uint64_t key) {
  persona_ = &persona;
  limits_ = &limits;
  key_ = key;
  tick_ = 0;
  reaction_ = rounded(limits.reaction * def().tick_rate);
  for (Glance& item : glances_) {
    item.sightings.clear();
    item.beams.clear();
  }
  known_ = &glance(0);
}

bool Perception::look() {
  const Tick played = world_->tick();
  tick_ = played + 1;
  if (played % period_ == 0) observe(glance(played / period_ + 1), glance(played / period_));
  const Tick recalled = played - reaction_;
  if (recalled < 0 || recalled % period_ != 0) return false;
  known_ = &glance(recalled / period_ + 1);
  return true;
}

bool Perception::can_see(const Box& box) const {
  const Vec from = self().position();
  return view_.overlaps(box) && squared_length(box.centre() - from) <= squared(persona_->sight) &&
         (!persona_->walls_hide || line_is_clear(world_->grid(), from, box.centre()));
}

bool Perception::is_buried(const Actor& actor) const {
  if (!world_->def_of(actor).ignores_walls) return false;
  const Grid& grid = world_->grid();
  const auto [first, last] = grid.cells_under(actor.body.box());
  return grid.layout().contains(first) && grid.layout().contains(last) &&
         grid.blocks_sight(first) && grid.blocks_sight(last);
}

std::int64_t Perception::urgency_of(const Sighting& seen) const {
  const Tick ahead = ticks_in(kUrgencySeconds);
  const Vec offset = seen.position_at(tick_ - 1) - self().position();
  const Vec closing = seen.velocity - self().last_move;
  const std::int64_t distance = std::min(
      squared_length(offset), squared_length(offset + Vec{closing.x * ahead, closing.y * ahead}));
  const bool is_armed =
      seen.is_harmful || seen.appearance->reach > 0 || (seen.wind_up && seen.wind_up->reach > 0);
  return is_armed
             ? distance
             : std::min(distance, INT64_MAX / squared(kHarmlessTimes)) * squared(kHarmlessTimes);
}

void Perception::observe(Glance& now, const Glance& before) {
  const Fixed sight = persona_->sight + 1;
  view_ = def().half_screen ? screen_of(*world_) : Box::around(self().position(), {sight, sight});
  now.sightings.clear();
  for (const Slot slot : world_->awake()) {
    const Actor& other = world_->actor(slot);
    if (other.team == self().team || !other.alive() || is_buried(other)) continue;
    const auto last = std::ranges::find(before.sightings, other.key, &Sighting::key);
    const bool is_visible = can_see(other.body.box());
    const bool is_remembered = last != before.sightings.end() && persona_->walls_hide &&
                               tick_ - last->seen_at < ticks_in(kMemorySeconds);
    if (!is_visible && !is_remembered) continue;
    const Sighting seen = is_visible ? sighting_of(other, before) : *last;
    const auto place =
        std::ranges::upper_bound(now.sightings, urgency_of(seen), {},
                                 [&](const Sighting& item) { return urgency_of(item); });
    now.sightings.insert(place, seen);
    if (now.sightings.size() > kMaxSightings) now.sightings.pop_back();
  }
  for (Sighting& seen : now.sightings) {
    if (seen.seen_at == tick_ - 1) forecast(world_->actor(seen.slot), seen);
  }
  observe_beams(now);
}

void Perception::observe_beams(Glance& now) const {
  now.beams.clear();
  for (const Strike& strike : world_->state().strikes) {
    if (strike.shape != Strike::Shape::beam || now.beams.size() == kMaxBeams ||
        world_->actor(strike.attacker).team == self().team)
      continue;
    const Heading heading = heading_of(strike.facing);
    const Vec offset = self().position() - strike.origin;
    const std::int64_t along =
        (std::int64_t{offset.x} * heading.x + std::int64_t{offset.y} * heading.y) >> Heading::kBits;
    const Vec nearest =
        strike.origin +
        heading.times(static_cast<Fixed>(std::clamp<std::int64_t>(along, 0, strike.reach)));
    if (can_see(Box::around(nearest, {1, 1}))) now.beams.push_back(strike);
  }
}

Sighting Perception::sighting_of(const Actor& actor, const Glance& before) const {
  Sighting seen{.slot = actor.slot,
                .key = actor.key,
                .name = actor.id.name,
                .appearance = &appearances_[actor.def],
                .is_shot = actor.is_projectile,
                .is_harmful = actor.harmful && actor.damage > 0,
                .falls = actor.falls,
                .can_be_stomped = !actor.is_projectile && world_->def_of(actor).can_be_stomped,
                .health = actor.health,
                .seen_at = tick_ - 1,
                .true_position = actor.position(),
                .position = actor.position(),
                .half = actor.body.half(),
                .facing = {actor.facing, actor.heading},
                .still_since = tick_ - 1};
  for (const Appearance::WindUp& wind_up : seen.appearance->wind_ups) {
    if (wind_up.state != actor.state) continue;
    seen.wind_up = &wind_up;
    seen.strikes_at = seen.seen_at + wind_up.ticks - period_ / 2;
  }
  const auto last = std::ranges::find(before.sightings, seen.key, &Sighting::key);
  if (seen.is_shot) {
    seen.velocity = actor.last_move;
  } else if (last != before.sightings.end()) {
    read_habits(*last, seen);
  }
  misjudge(seen);
  if (last != before.sightings.end() && last - before.sightings.begin() < limits_->attention) {
    seen.is_as_expected = seen.wind_up == last->wind_up &&
                          squared_length(last->position_at(seen.seen_at) - seen.position) <
                              squared(self().body.half().x / 4);
  }
  return seen;
}

// In a side view any walker may come straight at the player, so only one that set off toward the
// player is taken to pursue.
void Perception::read_habits(const Sighting& last, Sighting& seen) const {
  const Vec moved = seen.true_position - last.true_position;
  const Vec to_player = self().position() - seen.true_position;
  seen.is_new = false;
  const Tick ticks = seen.seen_at - last.seen_at;
  seen.velocity = {moved.x / ticks, moved.y / ticks};
  seen.top_speed =
      std::max(last.top_speed, seen.falls ? std::abs(seen.velocity.x) : length(seen.velocity));
  if (seen.wind_up == last.wind_up && last.strikes_at >= seen.seen_at)
    seen.strikes_at = last.strikes_at;
  if (moved == Vec{} && seen.facing.angle == last.facing.angle) seen.still_since = last.still_since;
  if (seen.falls) {
    const int way = sign(moved.x) * sign(to_player.x);
    const bool has_set_off = !last.is_new && last.velocity == Vec{} && way > 0;
    const bool has_left =
        way < 0 && std::abs(to_player.x) > 4 * (seen.half.x + self().body.half().x);
    seen.pursues = has_set_off || (last.pursues && !has_left);
    const bool has_turned = sign(moved.x) * sign(last.velocity.x) < 0;
    const bool was_at_ledge = last.range > 2 * ticks && last.ledge <= 3 * ticks;
    seen.turns_at_ledges = last.turns_at_ledges || (has_turned && was_at_ledge);
  } else if (moved != Vec{}) {
    const bool has_set_off = !last.is_new && last.top_speed == 0;
    seen.pursues = is_within_arc(
        {}, angle_of(moved), last.pursues || has_set_off ? kLeavingArc : kPursuitArc, to_player);
  }
}

void Perception::misjudge(Sighting& seen) const {
  const Tick spell = ticks_in(kMisjudgeSeconds);
  Random random(hash_combine(key_, seen.key, (seen.key % spell + seen.seen_at) / spell));
  seen.position.x += rounded(random.normal() * limits_->position_error);
  if (!seen.falls) seen.position.y += rounded(random.normal() * limits_->position_error);
  const double error = std::max(-1.0, random.normal() * limits_->speed_error);
  seen.pursuit_speed = rounded(seen.top_speed * (1 + error));
  // A foe that keeps pace with the player is judged by how the gap between them changes.
  const Vec relative = seen.velocity - self().last_move;
  const Vec judged =
      squared_length(relative) < squared_length(seen.velocity) ? relative : seen.velocity;
  seen.velocity = seen.velocity + Vec{rounded(judged.x * error), rounded(judged.y * error)};
}

// Notes when a walker gets to a ledge, and moves its box there. One that was seen to turn at a
// ledge is expected to do so again.
bool Perception::walks_off_ledge(const Grid& grid, Sighting& seen, Box& box) const {
  if (seen.velocity.x == 0 || seen.pursues) return false;
  const Tick stride = std::max(1, seen.half.x / std::abs(seen.velocity.x));
  const Tick last = std::min(seen.range, ticks_in(kLedgeSeconds));
  for (; seen.ledge < last && stands(grid, box); seen.ledge += stride)
    box = box.moved({seen.velocity.x * stride, 0});
  if (seen.ledge >= last) return false;
  if (seen.turns_at_ledges) seen.range = std::max(0, seen.ledge - 2 * stride);
  seen.ledge -= stride / 2;
  return !seen.turns_at_ledges;
}

// It expects a foe to go on as it was going, as far as the next wall, and to fall if it is in the
// air or about to walk off a ledge.
void Perception::forecast(const Actor& actor, Sighting& seen) const {
  const ActorDef& kind = world_->def_of(actor);
  const Grid& grid = world_->grid_for(actor);
  const Tick longest = ticks_in(kForecastSeconds);
  const Fixed speed = seen.falls ? std::abs(seen.velocity.x) : length(seen.velocity);
  const auto farthest =
      static_cast<Fixed>(std::min<std::int64_t>(std::int64_t{speed} * longest, persona_->sight));
  if (speed > 0) {
    Fixed free = farthest;
    if (seen.falls && grid.is_plain()) {
      free = std::min(free, Body(actor.body).free_run(grid, direction_along_x(seen.velocity.x)));
    } else if (!seen.falls && !kind.ignores_walls) {
      const Vec end = actor.position() + heading_of(seen.velocity).times(farthest);
      free = static_cast<Fixed>(first_wall(grid, actor.position(), end).value_or(1) * farthest);
    }
    seen.range = std::max(free, 0) / speed;
  }
  if (!seen.falls || actor.climbing) return;
  Box box = actor.body.box();
  if (actor.grounded && !walks_off_ledge(grid, seen, box)) return;
  seen.gravity = std::max(1, kind.character.gravity.acceleration);
  seen.velocity.y = actor.grounded ? 0 : seen.velocity.y + seen.gravity * period_ / 2;
  const Fixed drop = drop_to_one_way_floor(grid, box, persona_->sight, /*climbing=*/false);
  seen.floor = actor.position().y + cast(grid, box, Direction::down, drop, true).distance;
}

}  // namespace peril
