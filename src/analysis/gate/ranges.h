#pragma once

#include "analysis/gate/evidence.h"
#include "analysis/gate/ruling.h"

namespace peril {

// One for each of the evidence's expectations. It fails where the value is surely out of range,
// and passes where it is surely within.
std::vector<Ruling> judge_ranges(const Evidence& evidence, const Caution& caution);

// Of the enemies that an expectation of a fault means, the one that had it most.
Trouble worst_trouble(const Evidence& evidence, const Expectation& expected, Fault fault);

}  // namespace peril
