#include "analysis/gate/ruling.h"

#include <cmath>

#include "analysis/quantile.h"

namespace peril {
namespace {

// A pass before the last look forgoes the later ones, so it must be surer.
constexpr double kEarlyPassZ = 3;

}  // namespace

double Noise::margin(double z) const { return std::hypot(z * error, z * z * event); }

// Only one side of a range or a tolerance can be close.
double Caution::z_to_fail() const { return z_beyond(2 * false_alarms); }

double Caution::z_to_pass() const { return is_last_look ? kZ : kEarlyPassZ; }

Verdict worst_of(const std::vector<Ruling>& rulings) {
  return rulings.empty() ? Verdict::passed
                         : std::ranges::max_element(rulings, {}, &Ruling::verdict)->verdict;
}

}  // namespace peril
