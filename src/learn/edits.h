#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "learn/working_copy.h"
#include "scenario/chart/parameters.h"

// The edits of single enemies and things, each of which goes by its full name, such as "horde#12".
namespace peril {

// Returns the level's object that placed it, or null.
const Object* object_placing(const LoadedScenario& loaded, const std::string& name);

// `list` is "enemies" or "things".
const Value& entry_placing(const LoadedScenario& loaded, std::string_view list,
                           const std::string& name);

// Returns an enemy's settings as the scenario spells them, from its kind, its entry and its
// override.
Value written_settings(const LoadedScenario& loaded, const Enemy& enemy);
// Returns its chart's parameters, each with its value as it is spelled.
Declarations written_parameters(const LoadedScenario& loaded, const Enemy& enemy);
// Returns the name of the parameter that gives its route, or nothing.
std::string route_parameter(const LoadedScenario& loaded, const Enemy& enemy);
// Returns the property that "@speed px/s" reads from the object, or nothing if it has none.
std::string property_read_by(const Value& value, const Object& object);

// Counts the properties of the level's objects that link to the object with this id.
std::int64_t links_to(const LoadedScenario& loaded, const std::string& id);

// Whether an edit left all enemies and things as they were, but for the named ones and their
// copies. It may not have: an object can have children, place two enemies, or share its route.
bool changes_only(const Scenario& before, const Scenario& after,
                  const std::vector<std::string>& names);

// Nests a value under keys, the outermost first.
Value nested(const std::vector<std::string>& keys, Value value);
Point in_pixels(Vec point);
Value pixels_json(Vec point);

Edit overriding(const std::string& name, Value settings);
Edit copying(const Object& object, Vec by);
// Adds an entry to a list of the scenario. Its id is `stem`, with a number if that is taken.
Edit adding_entry(const LoadedScenario& loaded, const std::string& list, const std::string& stem,
                  Value entry);
Ways ways_to_move(const LoadedScenario& loaded, const std::string& name, Vec by);
Ways ways_to_remove(const LoadedScenario& loaded, std::string_view list, const std::string& name);

}  // namespace peril
