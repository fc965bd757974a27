#pragma once

#include <cstdint>
#include <string>

#include "analysis/metrics.h"
#include "files/json/value.h"
#include "sim/scenario.h"
#include "sim/tally.h"

namespace peril {

std::string digest_text(std::uint64_t digest);
std::uint64_t parse_digest(std::string_view text);

// Throws InputError for a missing member, at the object's location, since the member has none.
const Value& member(const Value& object, std::string_view name);

// The contents of summary.json.
Value summary_of(const Scenario& scenario, const Tally& tally, std::uint64_t seed);

// The contents of tallies.json: the integers from which every metric derives.
Value tallies_of(const Scenario& scenario, const Tally& tally);

// Rebuilds a tally, except for its heat and grouped counts, from those two files. Names that the
// scenario lacks are added to its string table.
Tally tally_from(const Value& summary, const Value& tallies, Scenario& scenario);

// These convert moments to and from tallies.json. `moments.steps` must be sized for the goal.
Value sums_of(const Moments& moments);
void read_moments(const Value& object, Moments& moments);

// Numbers are rounded to the precision that stored files keep.
Value json_of(double number);
Value json_of(const Estimate& estimate);
Value json_of(const std::vector<Metric>& metrics);
Estimate estimate_in(const Value& json);

}  // namespace peril
