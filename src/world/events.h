#pragma once

#include <optional>

#include "world/actor.h"
#include "world/thing.h"

namespace peril {

// Who is to blame for a hit, as things stood when it landed.
struct Culprit {
  ActorId id;
  std::uint64_t key = 0;
  Vec position;
  Word kind = kNoWord;
  Word state = kNoWord;
};

struct Hit {
  ActorId victim;
  Vec position;  // The victim's.
  bool on_player = false;
  std::optional<Culprit> by;
  Word cause = kNoWord;
  int damage = 0;         // Health lost.
  Word hazard = kNoWord;  // The entry of the thing that did it.

  Word killer_kind() const { return by ? by->kind : hazard; }
};

// Told of every hit, and of each thing that takes effect, for a trace. A batch has none.
class WorldWatcher {
 public:
  virtual ~WorldWatcher() = default;
  virtual void on_hit(const Hit& hit) = 0;
  virtual void on_thing(const Thing& thing) = 0;
};

}  // namespace peril
