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
  // With each new input. 0 where the player cannot.
  Share jump = 0;
  Share attack = 0;
};

struct ScriptStep {
  Input input;
  // Its length is drawn from these, both included. A `go_to` ends sooner on arriving.
  Tick fewest_ticks = 1;
  Tick most_ticks = 1;
};

struct ScriptPlan {
  std::vector<ScriptStep> steps;
  bool loop = false;
};

using BotPlan = std::variant<IdlePlan, RandomPlan, ScriptPlan>;

// Plays the player. It is shown its own actor and the level, and nothing of the enemies' minds.
class Bot {
 public:
  virtual ~Bot() = default;
  // At the start of each episode.
  virtual void start(Random random) = 0;
  // The input lasts until the next call.
  virtual const Input& decide(const Actor& self) = 0;
};

// The plan and the grid outlive the bot.
std::unique_ptr<Bot> make_bot(const BotPlan& plan, const Grid& grid);

}  // namespace peril
