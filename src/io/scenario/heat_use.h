#pragma once

#include "io/run/heat_file.h"
#include "io/scenario/scenario_file.h"
#include "sim/lessons.h"

namespace peril {

// Lets both sides read a heat file. One of another level is an InputError.
void use_heat_file(LoadedScenario& loaded, const Path& path);

// Of enemies that are to walk to a post, with a chart that does not lead them there.
void warn_of_idle_posts(const Scenario& scenario, const Lessons& lessons, Warnings& warnings);

NamedOrders named(const Orders& orders, const Scenario& scenario, const Enemy& enemy);

}  // namespace peril
