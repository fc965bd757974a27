#pragma once

#include <optional>

#include "world/actor.h"
#include "world/prop.h"

namespace peril {

class World;

// The actor that a hit is credited to, as it was when the hit landed.
struct Culprit {
  ActorId id;
  std::uint64_t key = 0;
  Vec position;
  StringId kind = kNoString;
  StringId state = kNoString;
};

struct Hit {
  ActorId victim;
  Vec position;  // Where the victim stood.
  bool on_player = false;
  std::optional<Culprit> by;
  StringId cause = kNoString;
  int damage = 0;               // The health that the victim lost.
  StringId hazard = kNoString;  // The entry of the hazard that did it, if one did.

  StringId killer_kind() const { return by ? by->kind : hazard; }
};

// The rules report what happens through this interface, and count nothing themselves.
class WorldEvents {
 public:
  virtual ~WorldEvents() = default;
  // The player has moved, and spends this tick where it now stands.
  virtual void on_player_time(Tick /*tick*/, Vec /*position*/, bool /*is_in_grace*/) {}
  // In a side view, this follows on_player_time().
  virtual void on_side_move(const World& /*world*/) {}
  // A foe has looked for the player, and sees it.
  virtual void on_seen(const World& /*world*/, const Actor& /*viewer*/) {}
  // An enemy has spent `ticks` ticks moving by `step` in each, and ended at `last`.
  virtual void on_enemy_time(Vec /*last*/, Vec /*step*/, Tick /*ticks*/) {}
  // The victim has already lost the health, so the hit was fatal if the victim is not alive.
  virtual void on_hit(const World& /*world*/, const Actor& /*victim*/, const Hit& /*hit*/) {}
  // The player took, worked or hit a prop, or a door opened.
  virtual void on_prop(const World& /*world*/, const Prop& /*prop*/) {}
  // The enemies and the props are back as they were, after a death of the player.
  virtual void on_reset(const World& /*world*/) {}
};

}  // namespace peril
