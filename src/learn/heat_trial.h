#pragma once

#include <cstdint>

#include "sim/policy.h"

namespace peril {

// How much of a plan from the heat alone was shown not to weaken the enemies.
enum class KeptOfPlan : std::uint8_t { all, posts, tactics, nothing };

// Plays a plan beside the enemies as they are, on a seed of its own, and takes out of it whatever
// would help the player. The result depends on the scenario and the plan alone.
KeptOfPlan keep_what_helps(const Scenario& scenario, LearnedPolicy& plan, int threads);

}  // namespace peril
