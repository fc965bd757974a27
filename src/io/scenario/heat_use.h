#pragma once

#include "io/run/heat_file.h"
#include "io/scenario/scenario_file.h"

namespace peril {

// Lets both sides read a heat file. One of another level is an InputError.
void use_heat_file(LoadedScenario& loaded, const Path& path);

NamedOrders named(const Orders& orders, const Scenario& scenario, const Enemy& enemy);

}  // namespace peril
