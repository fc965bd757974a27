#pragma once

#include <vector>

#include "bot/persona.h"
#include "import/formats.h"
#include "scenario/archetypes.h"
#include "scenario/overrides.h"

namespace peril {

// Reads the plan of the player's bot. The player must be otherwise complete. A seeker's navigation
// data is built later, once the goal is known.
BotPlan read_bot(const Value& document, const Places& places, Scenario& scenario,
                 Warnings& warnings);

// Merges an entry of `enemies` over its kind.
Value enemy_settings(const Value& entry, const Value& kinds);

void read_enemies(const Value& document, const Places& places, ArchetypeBuilder& archetypes,
                  Overrides& overrides, Scenario& scenario, Warnings& warnings);

// The scenario must already have its player and its enemies.
std::vector<GoalStep> read_goal(const Value& goal, const Places& places, Scenario& scenario,
                                Warnings& warnings);

// Completes the scenario's player, whose movement must be read already.
void read_player(const Value& document, const Places& places, ArchetypeBuilder& archetypes,
                 Scenario& scenario, Warnings& warnings);

// Adds the props, and builds the doors into the grid. Call it before any actor is placed.
void read_props(const Value& props, const Places& places, Overrides& overrides, WorldDef& world_def,
                Warnings& warnings);

// Reads the `legend` of a text level. `value` may be null.
Legend read_legend(const Value& value);

// Warns of a sign in the level whose word is no terrain, and is in none of the selectors.
void check_legend_words(const Value& document, const Level& level, Warnings& warnings);

// Sets the reach of doors and each checkpoint's respawn position, which depend on the player.
void fit_props_to_player(const Value& props, Scenario& scenario);

// Returns the props of those types that match a name or a list of names. A name is an entry's id or
// a prop's own name, and `*` is a wildcard.
std::vector<int> props_named(const Value& names, const WorldDef& world_def,
                             std::initializer_list<Prop::Type> types);

// Reads the personas that the player's `params` choose. Each setting comes from its default, the
// built-in persona, the scenario's `personas` and then `params`, the last one winning.
std::vector<Persona> read_personas(const Value& params, const Value& personas, const Scale& scale,
                                   const Scenario& scenario);

// Replaces each "@NAME" by that property of the level object at `site`. A list is spliced into a
// list, and a link to another object gives its place, or a polyline's points. "@points" gives the
// object's own. "@speed px/s or 60" adds a unit and a default. "@start" is left for the chart,
// which knows each actor's own.
Value with_object_properties(const Value& value, const Site& site, const Level& level);

}  // namespace peril
