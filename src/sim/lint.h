#pragma once

#include "core/error.h"
#include "sim/scenario.h"

namespace peril {

// Mistakes that only the whole scenario shows: a waypoint that its enemy cannot reach, and a signal
// that nobody sends.
Warnings lint(const Scenario& scenario);

}  // namespace peril
