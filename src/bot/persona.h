#pragma once

#include <string>

#include "core/geometry.h"

namespace peril {

// What keeps a person from playing perfectly. Times are in seconds, so that they do not depend on
// the tick rate, and each error is a standard deviation.
struct HumanLimits {
  double reaction = 0;
  double timing_error = 0;
  double press_gap = 0;
  double slips = 0;  // in a second
  Fixed position_error = 0;
  double speed_error = 0;  // as a share of the speed
  Angle aim_error = 0;     // This one is the largest error.
  int attention = 1;
  double foresight = 1;  // The share of leaps in which it looks past the landing for an edge.

  // The limits of a player whose errors are all that many times as large. Its reaction and its gap
  // between presses change half as much.
  HumanLimits with_errors_times(double factor) const {
    HumanLimits limits = *this;
    limits.reaction *= (1 + factor) / 2;
    limits.press_gap *= (1 + factor) / 2;
    limits.timing_error *= factor;
    limits.slips *= factor;
    limits.speed_error *= factor;
    limits.position_error = rounded(position_error * factor);
    return limits;
  }
};

// How one kind of person plays. docs/reference.md says what each setting does.
struct Persona {
  std::string name;
  std::int32_t weight = 1;  // Among the scenario's personas.

  HumanLimits limits;
  Fraction variety = 0;
  double carelessness = 0;
  Fraction wariness = 0;

  Fixed sight = 0;
  bool walls_hide = false;
  Fixed margin = 0;
  Tick caution = 0;
  Tick patience = 1;
  Tick hesitation = 0;
  Tick greed = 0;
  int detour = 1;
  Fraction haste = 0;
  Fraction wander = 0;
  Fraction curiosity = 0;
  Fraction aggression = 0;
  Fraction heal_below = 0;
  Fraction avoid_deaths = 0;
};

// One player's limits are the persona's times a factor, which is never more than this.
constexpr double kMaxVarietyFactor = 3;

// At least one.
constexpr Tick ticks_in(double seconds, int tick_rate) {
  return std::max(1, rounded(seconds * tick_rate));
}

constexpr double share_of(Fraction fraction) { return static_cast<double>(fraction) / kWhole; }

}  // namespace peril
