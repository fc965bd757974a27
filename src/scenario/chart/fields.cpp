#include "scenario/fields.h"

namespace peril::fields {
namespace {

template <class Test>
std::vector<std::string> type_names(Test test) {
  std::vector<std::string> names;
  for (const TypeInfo& type : all_types()) {
    if (test(type.type)) names.emplace_back(type.name);
  }
  return names;
}

Field about() { return {"about", Type::text, kOptional, "A note for people."}; }

}  // namespace

const Fields& chart() {
  static const Fields fields{
      {"$schema", Type::text, kOptional, "For editors. It is not read."},
      {"format", Type::count, "1", "The version of this file's format."},
      about(),
      choice("view", kOptional, {"top", "side"},
             "The only view in which it works, if there is one."),
      {"params", Type::any, kOptional,
       "Parameters by name: a default, or a declaration. `$NAME` stands for one anywhere in the "
       "chart."},
      {"vars", Type::any, kOptional,
       "Variables by name, which each actor has for itself: a first value, or a declaration."},
      {"body", Type::any, kOptional, "Defaults for the actor's body."},
      {"route", Type::places, kOptional, "The waypoints, in order, for the target `waypoint`."},
      {"setup", Type::any, kOptional, "Steps that run once, before the first state."},
      {"start", Type::text, kOptional, "The first state. By default, the one listed first."},
      {"always", Type::any, kOptional, "Rules that run first in every state: the priorities."},
      {"states", Type::any, kOptional,
       "States by name: a list of rules, or an object with `enter` and `rules`."},
      {"on_death", Type::text, kOptional,
       "The state that it enters in the tick after it dies. Without one, it leaves at once."},
      {"attacks", Type::any, kOptional,
       "An attack table. Going to the state `attacks` draws from it."},
      {"after_attack", Type::text, kOptional,
       "The state after an attack's last phase. By default, another attack is drawn."},
  };
  return fields;
}

const Fields& parameter() {
  static const Fields fields{
      {"type", Type::choice, R"("any")", "What it holds.", {}, {}, type_names([](Type type) {
         return type <= Type::any;
       })},
      {"default", Type::any, kOptional, "Without one, each enemy must give it."},
      {"min", Type::any, kOptional, "The least value of a quantity."},
      {"max", Type::any, kOptional, "The greatest value of a quantity."},
      {"choices", Type::any, kOptional, "The words that a `choice` or an `axis` allows."},
      about(),
  };
  return fields;
}

const Fields& variable() {
  static const Fields fields{
      {"type", Type::choice, R"("number")", "What it holds.", {}, {}, type_names([](Type type) {
         return type <= Type::flag || type == Type::place || type == Type::timer;
       })},
      {"default", Type::any, kOptional,
       "Its first value; otherwise 0. A place starts empty, and a timer ready."},
      {"min", Type::any, kOptional, "It never falls below this."},
      {"max", Type::any, kOptional, "It never rises above this."},
      about(),
  };
  return fields;
}

const Fields& state() {
  static const Fields fields{
      about(),
      {"enter", Type::any, kOptional, "Steps that run at once on entry. They hold no `goto`."},
      {"rules", Type::any, kOptional, "Steps that run each tick, from the tick after entry."},
      {"cause", Type::text, kOptional,
       "For the kill log: the cause of every hit made, and every shot fired, in this state."},
      {"waits", Type::flag, "false",
       "The state is meant to do nothing, so peril does not warn that it is a dead end or that the "
       "actor went quiet."},
  };
  return fields;
}

const Fields& rule() {
  static const Fields fields{
      {"if", Type::any, kOptional, "A condition. Without one, the rule always holds."},
      {"do", Type::any, kOptional, "A step, or a list of them, for when it holds."},
      {"goto", Type::any, kOptional,
       "A state, or states with weights to draw from. It comes after `do`, and ends the tick."},
      {"stop", Type::flag, "false",
       "When it holds, skip the rest of `always`, or of the state's rules, even with no `goto` "
       "taken."},
      {"else", Type::any, kOptional, "A step, or a list of them, for when it does not hold."},
  };
  return fields;
}

const Fields& exit() {
  static const Fields fields{
      {"weight", Type::number, "1", "Its share of the draw.", 0, 1000},
      {"if", Type::any, kOptional, "It takes part in the draw only while this holds."},
  };
  return fields;
}

const Fields& attack() {
  static const Fields fields{
      {"name", Type::text, kRequired,
       "It names the attack's states, and is the cause of its kills."},
      about(),
      {"weight", Type::number, "1", "Its share of the draw.", 0, 1000},
      {"below_health", Type::fraction, kOptional,
       "It is drawn only under this share of full health."},
      {"if", Type::any, kOptional, "It is drawn only while this condition holds."},
      {"phases", Type::any, kRequired, "It lists the attack's phases, in order."},
  };
  return fields;
}

const Fields& phase() {
  static const Fields fields{
      {"wait", Type::time, kRequired,
       "It is the time until the next phase or attack; without it the actor would freeze.", 1},
      {"do", Type::any, kOptional,
       "Steps for its first tick. A lasting action in this list, such as a move, repeats in each "
       "tick."},
      {"each_tick", Type::any, kOptional, "Steps for each of its ticks."},
      about(),
  };
  return fields;
}

const Fields& body() {
  static const Fields fields{
      {"size", Type::size, kOptional, "Two thirds of a tile each way, by default."},
      {"health", Type::count, "1", "The damage that kills it.", 1},
      {"damage", Type::count, kOptional,
       "How much health its hits take: 1 by default, or for a spawned actor, its owner's."},
      {"team", Type::text, kOptional,
       "It hurts every other team. By default `enemy`, or its owner's. Allies are of the team "
       "`player`."},
      {"grace", Type::time, "0", "How long it cannot be hurt after a hit."},
      {"hurts_on_touch", Type::flag, "false", "Touching it is a hit, with the cause `contact`."},
      {"hurt_by_hazards", Type::flag, "false", "Hazards hurt it, as they do the player."},
      {"flies", Type::flag, "false",
       "In a side view, it does not fall. From above, it crosses pits."},
      {"ignores_walls", Type::flag, "false", "It passes through walls, and does not fall."},
      {"projectile", Type::flag, "false",
       "It disappears when it touches a foe, its kills count as its owner's, and it cannot be "
       "hurt."},
      {"stompable", Type::flag, "true", "A player who has a `stomp` can land on it."},
      {"wakes_within", Type::length, kOptional,
       "It sleeps, harmless and unhurt, until it is this near the scenario's `screen`. At 0, until "
       "it is on the screen."},
      {"knockback", Type::any, kOptional, "What a hit does to it. Without this, it is not moved."},
      {"movement", Type::any, kOptional,
       "Its own momentum, gravity and moves, in the keys of the player's movement."},
      {"leash", Type::zone, kOptional,
       "To it, every cell whose centre is outside this zone is a wall, with heat or without. A "
       "body that falls is held along x alone."},
      {"cunning", Type::fraction, kOptional,
       "The share of episodes in which it acts on heat. By default that of `learning`, or 0 for an "
       "ally."},
      choice("post", kOptional, {"start", "walk", "none"},
             "Whether it starts at a post that it has learned, walks there from its own start, or "
             "takes none. By default that of `learning`."),
      {"ambushes", Type::flag, "false",
       "At a learned post it has no route. Otherwise one with a route gets a beat through the "
       "post."},
      {"live", Type::flag, kOptional,
       "It also learns from what it sees within an episode. By default that of `learning`."},
  };
  return fields;
}

}  // namespace peril::fields
