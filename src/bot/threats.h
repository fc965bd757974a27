#pragma once

#include <array>
#include <span>

#include "bot/perception.h"
#include "nav/nav_graph.h"
#include "world/attack.h"

namespace peril {

// How the seeker weighs danger against time just now. Each cost is the time that it would give to
// avoid the thing.
struct Stakes {
  Cost foe_hit = 0;
  Cost trap_hit = 0;
  Cost fall = 0;
  Cost exposure = 0;   // for a second in a cone of sight or a line of fire
  Cost tolerance = 0;  // It looks no further once a plan loses less than this.
  Cost stall = 0;      // for a plan that gets it no nearer
  Cost stomp = 0;      // This one is a gain.
  Fixed margin = 0;
  std::uint64_t quarry = 0;  // The key of a foe that it means to get close to.
  Fixed quarry_margin = 0;
  double timing_error = 0;       // in ticks
  Tick clock_error = 0;          // It reads timed and moving hazards this much ahead of time.
  bool overlooks_edges = false;  // It does not look past a landing for an edge.
  bool has_waited_a_round =
      false;  // Each hazard and platform has come round since its last headway.
  // It counts on this attack, if any, from this tick on.
  const Attack* attack = nullptr;
  Tick attack_ready = 0;
  double miss_chance = 0;
};

// Where one threat has got to in a rollout.
struct ThreatState {
  Vec position;
  Fixed trail = 0;        // It may also be this far from there along x.
  Fixed gap = INT32_MAX;  // The nearest that it has come.
  int health = 0;
  Tick dies_at = INT32_MAX;
  Cost risk = 0;
  Vec shot;  // Where the shot that ends its wind-up is, and how it moves.
  Vec shot_step;
};

// What the foes have done so far in a rollout.
struct Encounter {
  std::span<ThreatState> threats;
  Cost sure_risk = 0;  // Later steps can only add to it.
  Cost gain = 0;
  Tick attack_ready = 0;
  bool has_hit = false;
  bool was_in_beam = false;
};

// The foes that are near enough to matter, and how they go on beside a rollout of the player.
class Threats {
 public:
  static constexpr std::size_t kMaxThreats = 2 * Perception::kMaxSightings;

  Threats(const Perception& perception, const NavGraph& graph);

  // Chooses the foes that could meet a player who stays within `range` for that long.
  void gather(const Stakes& stakes, const Box& range, Tick ticks);
  bool empty() const { return count_ == 0 && !has_beams_; }
  std::size_t size() const { return count_; }

  // Whether nothing can hurt the player in that tick.
  bool is_safe(Tick tick, const CharacterState& player) const {
    return tick <= safe_until_ || player.moves.unhurt > 0;
  }

  // The encounter before any step. It keeps its threats in `states`, which has size() items.
  Encounter begin(std::span<ThreatState> states) const;
  // The player has moved from `before` in that tick. A stomp makes it bounce.
  void step(Tick tick, const CharacterState& before, CharacterState& player,
            Encounter& encounter) const;
  // This adds the near misses to the sure risk, and takes off the gains.
  Cost risk_of(const Encounter& encounter) const;
  const Sighting* culprit_of(const Encounter& encounter) const;

 private:
  struct Threat {
    const Sighting* seen = nullptr;
    Fixed margin = 0;
    Vec reach;  // From its centre to the player's, when it hurts.
    bool hurts = false;
    bool aims = false;
    Fixed speed = 0;  // It is 0 unless the foe pursues.
    // A foe that may do either of two things is two threats, each of half the weight.
    int parts = 1;
    bool turns = false;  // It follows a player who jumps over it.
    Vec start;
    Box bounds;  // A pursuer stays within these.
  };

  Threat threat_of(const Sighting& seen) const;
  Fixed pursuit_speed_of(const Threat& threat) const;
  Box floor_under(const Sighting& seen) const;
  void add(const Sighting& seen, const Box& range, Tick ticks);
  void step_threat(std::size_t index, Tick tick, const CharacterState& before,
                   CharacterState& player, Encounter& encounter) const;
  static void move(const Threat& threat, ThreatState& state, Tick tick,
                   const CharacterState& player);
  bool is_stomped(const Threat& threat, Vec position, const CharacterState& before,
                  const CharacterState& player) const;
  // These two return the risk that they add.
  Cost try_attack(const Threat& threat, ThreatState& state, Tick tick, Fixed gap,
                  Tick& attack_ready) const;
  Cost exposure_to(const Threat& threat, Vec position, const Body& body) const;
  bool is_struck(const Threat& threat, ThreatState& state, Tick tick, Fixed gap,
                 const Body& body) const;
  bool is_in_beam(const Body& body) const;
  Cost discounted(Cost risk, Tick tick) const;
  Cost near_miss_of(const Threat& threat, const ThreatState& state) const;

  const Perception* perception_;
  const NavGraph* graph_;
  Tick half_weight_ticks_;
  Stakes stakes_;
  std::array<Threat, kMaxThreats> threats_;
  std::size_t count_ = 0;
  bool has_beams_ = false;
  Tick safe_until_ = 0;
};

}  // namespace peril
