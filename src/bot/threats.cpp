#include "bot/threats.h"

#include <span>

#include "world/hit_shapes.h"

namespace peril {
namespace {

// A guess about a foe counts for half when it is this far ahead.
constexpr double kHalfWeightSeconds = 1;
// A graze counts for this part of a hit, and a miss by the whole margin for nothing.
constexpr int kHitsPerGraze = 3;
// A foe that has not moved yet may set off once the player is within a walk of this long, and is
// taken to have this share of the player's speed.
constexpr double kSleeperSeconds = 1.2;
constexpr int kSleeperSpeedPercent = 60;
// A blow is dodged from this long before the end of its wind-up until as long after.
constexpr double kBlowSeconds = 0.1;
// Once it has seen a shot, it needs this long to get out of the way.
constexpr double kDodgeSeconds = 0.25;

Fixed gap_between(Vec a, Vec b, Vec reach) {
  return std::max(std::abs(a.x - b.x) - reach.x, std::abs(a.y - b.y) - reach.y);
}

}  // namespace

Threats::Threats(const Perception& perception, const NavGraph& graph)
    : perception_(&perception),
      graph_(&graph),
      half_weight_ticks_(perception.ticks_in(kHalfWeightSeconds)) {}

void Threats::gather(const Stakes& stakes, const Box& range, Tick ticks) {
  stakes_ = stakes;
  count_ = 0;
  for (const Sighting& seen : perception_->attended()) add(seen, range, ticks);
}

Threats::Threat Threats::threat_of(const Sighting& seen) const {
  const Appearance& looks = *seen.appearance;
  const bool is_quarry = seen.key == stakes_.quarry;
  Threat threat{&seen, is_quarry ? stakes_.quarry_margin : stakes_.margin,
                seen.half + graph_->config().half + Vec{looks.reach, looks.reach},
                seen.is_harmful || looks.reach > 0};
  // A foe may turn on the player, and get this much nearer unseen. A shot does not turn.
  if (seen.is_shot) {
    threat.margin /= 2;
  } else if (!seen.pursues && !is_quarry && threat.margin > 0) {
    threat.margin +=
        (seen.falls ? std::abs(seen.velocity.x) : length(seen.velocity)) * perception_->reaction();
  }
  threat.aims =
      stakes_.exposure > 0 && !is_quarry && ((looks.cone && !seen.pursues) || looks.fires_at_once);
  threat.start = seen.position_at(perception_->tick() - 1);
  return threat;
}

// Returns the speed at which the foe may come after the player, or 0. One that stands still is as
// likely as not to set off, unless it is fixed in a side view, as a plant in a pipe is.
Fixed Threats::pursuit_speed_of(const Threat& threat) const {
  const Sighting& seen = *threat.seen;
  if (seen.gravity != 0 && seen.ledge == 0) return 0;
  if (seen.pursues) return seen.pursuit_speed;
  const Fixed speed = graph_->pace(false).speed;
  const bool is_near = squared_length(seen.position - perception_->self().position()) <
                       squared(std::int64_t{speed} * perception_->ticks_in(kSleeperSeconds));
  const bool may_set_off = is_near && threat.hurts && !seen.is_new && seen.velocity == Vec{} &&
                           seen.falls == graph_->config().character.falls &&
                           seen.key != stakes_.quarry && stakes_.exposure > 0;
  return may_set_off ? speed / 100 * kSleeperSpeedPercent : 0;
}

void Threats::add(const Sighting& seen, const Box& range, Tick ticks) {
  Threat threat = threat_of(seen);
  const Tick now = perception_->tick();
  const Fixed speed = pursuit_speed_of(threat);
  const auto distance_in = [&](Tick time) {
    return static_cast<Fixed>(std::min<std::int64_t>(std::int64_t{speed} * time, kSkyHeight));
  };
  const Fixed room =
      threat.margin + std::max(seen.appearance->reach, seen.wind_up ? seen.wind_up->reach : 0);
  const Box path = seen.box_at(now)
                       .joined(seen.box_at(now + ticks))
                       .joined(seen.box_at(now).grown(
                           {distance_in(ticks), seen.falls ? 0 : distance_in(ticks)}));
  const bool may_fire = seen.wind_up && seen.wind_up->reach == 0 && seen.strikes_at < now + ticks;
  if (!threat.aims && !may_fire && !path.grown({room, room}).overlaps(range)) return;
  threat.parts = speed > 0 ? 2 : 1;
  // The first part goes on as it was going. Under a jump, a pursuer does so only until it is
  // passed.
  if (speed == 0 || !seen.pursues || !seen.falls) threats_[count_++] = threat;
  if (speed == 0) return;
  threat.speed = speed;
  threat.bounds = floor_under(seen);
  if (seen.pursues) {
    // It has been coming on since it was seen.
    const Vec offset = perception_->self().position() - seen.position;
    threat.start = seen.position + limited({offset.x, seen.falls ? 0 : offset.y},
                                           distance_in(now - 1 - seen.seen_at));
  }
  if (seen.pursues && seen.falls) threats_[count_++] = threat;
  threat.turns = seen.pursues;
  threats_[count_++] = threat;
}

// A walker is taken to keep to its floor.
Box Threats::floor_under(const Sighting& seen) const {
  Box bounds = graph_->layout().bounds();
  if (!seen.falls) return bounds;
  graph_->floor_index().for_each_at(Box::around(seen.position, seen.half + graph_->config().half),
                                    [&](int floor) { bounds = graph_->floors()[floor].bounds; });
  return bounds;
}

void Threats::begin_rollout() {
  for (Threat& threat : std::span(threats_).first(count_)) {
    threat.position = threat.start;
    threat.trail = 0;
    threat.shot_step = {};
    threat.gap = INT32_MAX;
    threat.health = threat.seen->health;
    threat.dies_at = INT32_MAX;
    threat.risk = 0;
  }
  sure_risk_ = gain_ = 0;
  attack_ready_ = stakes_.attack_ready;
  has_hit_ = was_in_beam_ = false;
}

Cost Threats::discounted(Cost risk, Tick tick) const {
  return risk * half_weight_ticks_ / (half_weight_ticks_ + tick - perception_->tick());
}

void Threats::add_risk(Threat& threat, Cost risk) {
  threat.risk += risk / threat.parts;
  sure_risk_ += risk / threat.parts;
}

// Under a player in the air, a pursuer that does not turn may go on or stop, so it is taken to be
// anywhere between.
inline void Threats::move(Threat& threat, Tick tick, const CharacterState& state) const {
  const Vec player = state.position();
  if (threat.speed == 0) {
    threat.position = threat.seen->position_at(tick);
  } else if (threat.seen->falls) {
    const Fixed x = std::clamp(player.x, threat.bounds.low.x, threat.bounds.high.x);
    const Fixed step = std::clamp(x - threat.position.x, -threat.speed, threat.speed);
    if (state.grounded || state.climbing || threat.turns) {
      threat.position.x += step;
      threat.trail = 0;
    } else if (sign(step) * sign(threat.trail) <= 0) {
      threat.position.x += step;
      threat.trail -= step;
    }
  } else {
    threat.position = threat.position + limited(player - threat.position, threat.speed);
  }
}

bool Threats::try_stomp(Threat& threat, Tick tick, const CharacterState& before,
                        CharacterState& state) {
  const std::optional<Stomp>& stomp = perception_->def().player_rules.stomp;
  const CharacterDef& def = graph_->config().character;
  const Vec half = threat.seen->half;
  if (!stomp || !threat.seen->can_be_stomped || before.has_footing(def) ||
      state.position().y <= before.position().y ||
      !Box::around(threat.position, half).overlaps(state.body.box()) ||
      before.body.box().high.y > threat.position.y - half.y + scaled(2 * half.y, stomp->depth))
    return false;
  bounce(def, stomp->bounce, state);
  threat.dies_at = tick;
  threat.gap = INT32_MAX;
  if (threat.health <= stomp->damage) gain_ += stakes_.stomp;
  return true;
}

void Threats::try_attack(Threat& threat, Tick tick, Fixed gap) {
  const Attack& attack = *stakes_.attack;
  if (threat.health <= 0 || threat.seen->is_shot ||
      gap + threat.seen->appearance->reach > attack.reach * 3 / 4)
    return;
  attack_ready_ = tick + std::max(attack.cooldown, attack.wind_up + attack.recovery + 1);
  threat.health -= attack.damage;
  if (threat.health > 0) return;
  threat.dies_at = tick + attack.wind_up + rounded(stakes_.timing_error) + 1;
  if (threat.hurts)
    add_risk(threat, static_cast<Cost>(static_cast<double>(stakes_.foe_hit) * stakes_.miss_chance));
}

void Threats::add_exposure(Threat& threat, const Body& body) {
  const Sighting& seen = *threat.seen;
  const Appearance& looks = *seen.appearance;
  const Vec at = body.position();
  const Fixed width = stakes_.margin;
  const bool is_in_cone =
      looks.cone && !seen.pursues &&
      squared_length(at - threat.position) <= squared(looks.cone->range + width / 2) &&
      looks.cone->spans(seen.facing.heading,
                        at - threat.position + seen.facing.heading.times(width / 2));
  const bool is_in_line =
      !is_in_cone && looks.fires_at_once &&
      beam_overlaps(threat.position, seen.facing.heading, kSkyHeight / 4, width, body.box());
  if ((is_in_cone || is_in_line) && line_is_clear(perception_->grid(), threat.position, at))
    add_risk(threat, stakes_.exposure / perception_->def().tick_rate);
}

// A wind-up at range is expected to end in a shot straight at the player. That counts only for as
// long as the player could not yet have seen and dodged it.
inline bool Threats::is_struck(Threat& threat, Tick tick, Fixed gap, const Body& body) const {
  const Sighting& seen = *threat.seen;
  const Tick since = tick - seen.strikes_at;
  if (seen.wind_up->shot_speed == 0) {
    const bool is_in_reach = seen.wind_up->reach > 0
                                 ? gap < seen.wind_up->reach + threat.margin / 4
                                 : beam_overlaps(threat.position, seen.facing.heading,
                                                 kSkyHeight / 4, threat.margin, body.box());
    return is_in_reach && std::abs(since) <= perception_->ticks_in(kBlowSeconds);
  }
  if (since < 0 || since > perception_->reaction() + perception_->ticks_in(kDodgeSeconds))
    return false;
  if (threat.shot_step == Vec{}) {
    const Vec moving = perception_->self().last_move;
    const Vec aim = body.position() - Vec{moving.x * since, moving.y * since};
    if (!line_is_clear(perception_->grid(), threat.position, aim)) return false;
    const Heading heading = heading_of(aim - threat.position);
    threat.shot_step = heading.times(seen.wind_up->shot_speed);
    threat.shot = threat.position + heading.times(seen.wind_up->shot_speed * since);
  }
  threat.shot = threat.shot + threat.shot_step;
  return moving_box_hits(Box::around(threat.shot, {body.half().x / 2, body.half().x / 2}),
                         threat.shot_step, body.box());
}

void Threats::step(Tick tick, const CharacterState& before, CharacterState& state) {
  const bool is_safe = tick <= perception_->self().safe_until || state.moves.unhurt > 0;
  for (Threat& threat : std::span(threats_).first(count_)) {
    if (tick >= threat.dies_at) continue;
    move(threat, tick, state);
    const Fixed gap = gap_between(state.position(), threat.position + Vec{threat.trail / 2, 0},
                                  threat.reach + Vec{std::abs(threat.trail) / 2, 0});
    if (gap < 0 && try_stomp(threat, tick, before, state)) continue;
    if (stakes_.attack && tick >= attack_ready_) try_attack(threat, tick, gap);
    if (is_safe) continue;
    if (threat.aims) add_exposure(threat, state.body);
    threat.gap = std::min(threat.gap, gap);
    if ((gap >= 0 || !threat.hurts) &&
        (!threat.seen->wind_up || !is_struck(threat, tick, gap, state.body)))
      continue;
    add_risk(threat, discounted(stakes_.foe_hit, tick));
    threat.dies_at = tick;
    has_hit_ = true;
  }
  if (is_safe || was_in_beam_ || tick <= perception_->tick() + perception_->glance_ticks()) return;
  for (const Strike& beam : perception_->beams()) {
    was_in_beam_ = was_in_beam_ || beam_overlaps(beam.origin, heading_of(beam.facing), beam.reach,
                                                 beam.spread, state.body.box());
  }
  if (was_in_beam_) sure_risk_ += discounted(stakes_.foe_hit, tick);
}

Cost Threats::near_miss_of(const Threat& threat) const {
  if (threat.gap >= threat.margin || threat.margin == 0 || threat.health <= 0) return 0;
  const Fixed inside = threat.margin - std::max(threat.gap, 0);
  const Cost graze =
      stakes_.foe_hit / kHitsPerGraze / (threat.hurts ? 1 : kHitsPerGraze) / threat.parts;
  return graze * inside / threat.margin * inside / threat.margin;
}

Cost Threats::risk() const {
  Cost risk = sure_risk_ - gain_;
  for (const Threat& threat : std::span(threats_).first(count_)) risk += near_miss_of(threat);
  return risk;
}

const Sighting* Threats::culprit() const {
  const Sighting* worst = nullptr;
  Cost most = 0;
  for (const Threat& threat : std::span(threats_).first(count_)) {
    const Cost risk = threat.risk + near_miss_of(threat);
    if (risk <= most) continue;
    most = risk;
    worst = threat.seen;
  }
  return worst;
}

}  // namespace peril
