#pragma once

#include <cstdint>
#include <string>

#include "io/json/value.h"
#include "sim/scenario.h"
#include "sim/tally.h"

namespace peril {

std::string digest_text(std::uint64_t digest);

// summary.json.
Value summary_of(const Scenario& scenario, const Tally& tally, std::uint64_t seed);

// tallies.json: the whole numbers from which every metric derives.
Value tallies_of(const Scenario& scenario, const Tally& tally);

}  // namespace peril
