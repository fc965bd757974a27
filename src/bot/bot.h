#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "bot/intent.h"
#include "bot/perception.h"
#include "bot/persona.h"
#include "core/random.h"
#include "world/player.h"

namespace peril {

class BotNavData;

struct IdlePlan {};

struct RandomPlan {
  Tick hold = 1;
  // With each new input. 0 where the player cannot.
  Fraction jump = 0;
  Fraction attack = 0;
  Fraction dash = 0;
  Fraction run = 0;
};

struct ScriptStep {
  Vec direction;
  std::optional<Vec> go_to;
  bool jump = false;    // It jumps once, as soon as it can, and as high as it can.
  CharacterInput held;  // These buttons are down all through the step. Its stick is not used.
  AttackButtons attack = 0;
  // Its length is drawn from these, both included. A `go_to` ends sooner on arriving.
  Tick fewest_ticks = 1;
  Tick most_ticks = 1;
};

struct ScriptPlan {
  std::vector<ScriptStep> steps;
  bool loop = false;
  std::shared_ptr<const BotNavData> nav_data;  // It is only for a `go_to` in a side view.
};

struct SeekerPlan {
  std::vector<Persona> personas;  // One is drawn for each episode.
  std::shared_ptr<const BotNavData> nav_data;
  std::vector<Appearance> appearances;  // One for each of the scenario's archetypes.
  Tick duration = 0;
  int lives = 1;
};

using BotPlan = std::variant<IdlePlan, RandomPlan, ScriptPlan, SeekerPlan>;

// What a seeker says of its own play in an episode. Other bots leave it as it is.
struct BotReport {
  struct FaultStart {
    Tick since = 0;
    Vec position;
  };

  int persona = 0;
  Intent intent;
  std::optional<FaultStart> stuck;     // It had a route, and could not follow it.
  std::optional<FaultStart> stranded;  // It has no route.
  std::int64_t routes_found = 0;
  std::int64_t ticks_imagined = 0;  // It played this many ahead, which is most of its work.
};

// Plays the player.
class Bot {
 public:
  virtual ~Bot() = default;
  // At the start of each episode, once the player is in the world.
  virtual void start(Random random) = 0;
  // When the player is back from a death at that place.
  virtual void start_life(Vec /*death*/) {}
  // The input lasts until the next call.
  virtual const Input& decide(const Actor& self) = 0;
  // For how many ticks the bot holds that input, whatever happens in them.
  virtual Tick hold() const { return 1; }
  virtual bool sees_enemies() const { return false; }

  const BotReport& report() const { return report_; }

 protected:
  BotReport report_;
};

constexpr Input kNoInput;
// The input of a stick pushed all the way in that direction.
Input input_toward(Vec direction, const CharacterDef& character);

// All that it is given outlives the bot.
std::unique_ptr<Bot> make_bot(const BotPlan& plan, const Abilities& abilities,
                              const Surroundings& surroundings);

std::unique_ptr<Bot> make_script_bot(const ScriptPlan& plan, const CharacterDef& character,
                                     const World& world);
std::unique_ptr<Bot> make_seeker(const SeekerPlan& plan, const Abilities& abilities,
                                 const Surroundings& surroundings);

}  // namespace peril
