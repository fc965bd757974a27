#pragma once

#include <vector>

#include "core/error.h"
#include "sim/scenario.h"

// These functions find what the player can reach when no enemy is about.
namespace peril {

struct Foothold {
  Vec position;
  Tick ticks = 0;  // The travel time from the nearest start, once the doors are open.
};

// Returns every place where the player can stand without taking damage.
std::vector<Foothold> footholds(const Scenario& scenario);

// Returns for each prop whether the player can touch it without taking damage.
std::vector<bool> reachable_props(const Scenario& scenario);

// Explains why the bot finds no way to the goal, with the place and the cause. It says that a step
// "cannot be done" only where walls prove it. The result is empty if no obstacle is found.
Warnings goal_obstacles(const Scenario& scenario);

// Finds mistakes that only the whole scenario shows, such as a waypoint that its enemy cannot
// reach, or a signal that nobody sends.
Warnings lint(const Scenario& scenario);

}  // namespace peril
