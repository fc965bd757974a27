#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "core/random.h"
#include "world/player.h"

namespace peril {

struct IdlePlan {};

struct RandomPlan {
  Tick hold = 1;
};

struct ScriptStep {
  Input input;
  Tick ticks = 1;
};

struct ScriptPlan {
  std::vector<ScriptStep> steps;
  bool loop = false;
};

using BotPlan = std::variant<IdlePlan, RandomPlan, ScriptPlan>;

// Plays the player. It is shown its own actor, and nothing of the enemies' minds.
class Bot {
 public:
  virtual ~Bot() = default;
  // At the start of each episode.
  virtual void start(Random random) = 0;
  // The input lasts until the next call.
  virtual const Input& decide(const Actor& self) = 0;
};

// The plan outlives the bot.
std::unique_ptr<Bot> make_bot(const BotPlan& plan);

}  // namespace peril
