#include "bot/threats.h"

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
  has_beams_ = !perception_->beams().empty();
  safe_until_ = perception_->self().safe_until;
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

Encounter Threats::begin(std::span<ThreatState> states) const {
  for (std::size_t i = 0; i < count_; ++i)
    states[i] = {.position = threats_[i].start, .health = threats_[i].seen->health};
  return {.threats = states, .attack_ready = stakes_.attack_ready};
}

Cost Threats::discounted(Cost risk, Tick tick) const {
  return risk * half_weight_ticks_ / (half_weight_ticks_ + tick - perception_->tick());
}

// Under a player in the air, a pursuer that does not turn may go on or stop, so it is taken to be
// anywhere between.
inline void Threats::move(const Threat& threat, ThreatState& state, Tick tick,
                          const CharacterState& player) {
  if (threat.speed == 0) {
    state.position = threat.seen->position_at(tick);
  } else if (threat.seen->falls) {
    const Fixed x = std::clamp(player.position().x, threat.bounds.low.x, threat.bounds.high.x);
    const Fixed step = std::clamp(x - state.position.x, -threat.speed, threat.speed);
    if (player.grounded || player.climbing || threat.turns) {
      state.position.x += step;
      state.trail = 0;
    } else if (sign(step) * sign(state.trail) <= 0) {
      state.position.x += step;
      state.trail -= step;
    }
  } else {
    state.position = state.position + limited(player.position() - state.position, threat.speed);
  }
}

bool Threats::is_stomped(const Threat& threat, Vec position, const CharacterState& before,
                         const CharacterState& player) const {
  const std::optional<Stomp>& stomp = perception_->def().player_rules.stomp;
  const Vec half = threat.seen->half;
  return stomp && threat.seen->can_be_stomped && !before.has_footing(graph_->config().character) &&
         player.position().y > before.position().y &&
         Box::around(position, half).overlaps(player.body.box()) &&
         before.body.box().high.y <= position.y - half.y + scaled(2 * half.y, stomp->depth);
}

Cost Threats::try_attack(const Threat& threat, ThreatState& state, Tick tick, Fixed gap,
                         Tick& attack_ready) const {
  const Attack& attack = *stakes_.attack;
  if (state.health <= 0 || threat.seen->is_shot ||
      gap + threat.seen->appearance->reach > attack.reach * 3 / 4)
    return 0;
  attack_ready = tick + std::max(attack.cooldown, attack.wind_up + attack.recovery + 1);
  state.health -= attack.damage;
  if (state.health > 0) return 0;
  state.dies_at = tick + attack.wind_up + rounded(stakes_.timing_error) + 1;
  return threat.hurts
             ? static_cast<Cost>(static_cast<double>(stakes_.foe_hit) * stakes_.miss_chance)
             : 0;
}

Cost Threats::exposure_to(const Threat& threat, Vec position, const Body& body) const {
  const Sighting& seen = *threat.seen;
  const Appearance& looks = *seen.appearance;
  const Vec at = body.position();
  const Fixed width = stakes_.margin;
  const bool is_in_cone =
      looks.cone && !seen.pursues &&
      squared_length(at - position) <= squared(looks.cone->range + width / 2) &&
      looks.cone->spans(seen.facing.heading, at - position + seen.facing.heading.times(width / 2));
  const bool is_in_line =
      !is_in_cone && looks.fires_at_once &&
      beam_overlaps(position, seen.facing.heading, kSkyHeight / 4, width, body.box());
  return (is_in_cone || is_in_line) && line_is_clear(perception_->grid(), position, at)
             ? stakes_.exposure / perception_->def().tick_rate
             : 0;
}

// A wind-up at range is expected to end in a shot straight at the player. That counts only for as
// long as the player could not yet have seen and dodged it.
inline bool Threats::is_struck(const Threat& threat, ThreatState& state, Tick tick, Fixed gap,
                               const Body& body) const {
  const Sighting& seen = *threat.seen;
  const Tick since = tick - seen.strikes_at;
  if (seen.wind_up->shot_speed == 0) {
    const bool is_in_reach = seen.wind_up->reach > 0
                                 ? gap < seen.wind_up->reach + threat.margin / 4
                                 : beam_overlaps(state.position, seen.facing.heading,
                                                 kSkyHeight / 4, threat.margin, body.box());
    return is_in_reach && std::abs(since) <= perception_->ticks_in(kBlowSeconds);
  }
  if (since < 0 || since > perception_->reaction() + perception_->ticks_in(kDodgeSeconds))
    return false;
  if (state.shot_step == Vec{}) {
    const Vec moving = perception_->self().last_move;
    const Vec aim = body.position() - Vec{moving.x * since, moving.y * since};
    if (!line_is_clear(perception_->grid(), state.position, aim)) return false;
    const Heading heading = heading_of(aim - state.position);
    state.shot_step = heading.times(seen.wind_up->shot_speed);
    state.shot = state.position + heading.times(seen.wind_up->shot_speed * since);
  }
  state.shot = state.shot + state.shot_step;
  return moving_box_hits(Box::around(state.shot, {body.half().x / 2, body.half().x / 2}),
                         state.shot_step, body.box());
}

bool Threats::is_in_beam(const Body& body) const {
  return std::ranges::any_of(perception_->beams(), [&](const Strike& beam) {
    return beam_overlaps(beam.origin, heading_of(beam.facing), beam.reach, beam.spread, body.box());
  });
}

inline void Threats::step_threat(std::size_t index, Tick tick, const CharacterState& before,
                                 CharacterState& player, Encounter& encounter) const {
  const Threat& threat = threats_[index];
  ThreatState& state = encounter.threats[index];
  const auto add_risk = [&](Cost risk) {
    if (risk == 0) return;
    state.risk += risk / threat.parts;
    encounter.sure_risk += risk / threat.parts;
  };
  move(threat, state, tick, player);
  const Fixed gap = gap_between(player.position(), state.position + Vec{state.trail / 2, 0},
                                threat.reach + Vec{std::abs(state.trail) / 2, 0});
  if (gap < 0 && is_stomped(threat, state.position, before, player)) {
    const Stomp stomp = perception_->def().player_rules.stomp.value_or(Stomp());
    bounce(graph_->config().character, stomp.bounce, player);
    state.dies_at = tick;
    state.gap = INT32_MAX;
    if (state.health <= stomp.damage) encounter.gain += stakes_.stomp;
    return;
  }
  if (stakes_.attack && tick >= encounter.attack_ready)
    add_risk(try_attack(threat, state, tick, gap, encounter.attack_ready));
  if (is_safe(tick, player)) return;
  if (threat.aims) add_risk(exposure_to(threat, state.position, player.body));
  state.gap = std::min(state.gap, gap);
  if ((gap >= 0 || !threat.hurts) &&
      (!threat.seen->wind_up || !is_struck(threat, state, tick, gap, player.body)))
    return;
  add_risk(discounted(stakes_.foe_hit, tick));
  state.dies_at = tick;
  encounter.has_hit = true;
}

void Threats::step(Tick tick, const CharacterState& before, CharacterState& player,
                   Encounter& encounter) const {
  for (std::size_t index = 0; index < count_; ++index) {
    if (tick < encounter.threats[index].dies_at)
      step_threat(index, tick, before, player, encounter);
  }
  if (!has_beams_ || is_safe(tick, player) || encounter.was_in_beam ||
      tick <= perception_->tick() + perception_->glance_ticks() || !is_in_beam(player.body))
    return;
  encounter.was_in_beam = true;
  encounter.sure_risk += discounted(stakes_.foe_hit, tick);
}

Cost Threats::near_miss_of(const Threat& threat, const ThreatState& state) const {
  if (state.gap >= threat.margin || threat.margin == 0 || state.health <= 0) return 0;
  const Fixed inside = threat.margin - std::max(state.gap, 0);
  const Cost graze =
      stakes_.foe_hit / kHitsPerGraze / (threat.hurts ? 1 : kHitsPerGraze) / threat.parts;
  return graze * inside / threat.margin * inside / threat.margin;
}

Cost Threats::risk_of(const Encounter& encounter) const {
  Cost risk = encounter.sure_risk - encounter.gain;
  for (std::size_t i = 0; i < count_; ++i) risk += near_miss_of(threats_[i], encounter.threats[i]);
  return risk;
}

const Sighting* Threats::culprit_of(const Encounter& encounter) const {
  const Sighting* worst = nullptr;
  Cost most = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    const Cost risk = encounter.threats[i].risk + near_miss_of(threats_[i], encounter.threats[i]);
    if (risk <= most) continue;
    most = risk;
    worst = threats_[i].seen;
  }
  return worst;
}

}  // namespace peril
