#pragma once

#include "io/json/value.h"
#include "io/level/places.h"

namespace peril {

// Replaces each "@NAME" by that property of the level object at `site`. A list is spliced into a
// list, and a link to another object gives its place, or a polyline's points. "@points" gives the
// object's own. "@start" is left for the chart, which knows each actor's own.
Value with_object_properties(const Value& value, const Site& site, const Level& level);

}  // namespace peril
