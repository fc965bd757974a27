#pragma once

#include <optional>

#include "world/actor.h"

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
  int damage = 0;  // Health lost.
};

// Told of every hit, for a trace. A batch has none.
class HitWatcher {
 public:
  virtual ~HitWatcher() = default;
  virtual void on_hit(const Hit& hit) = 0;
};

}  // namespace peril
