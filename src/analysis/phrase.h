#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/deaths.h"

// Numbers and lists as they stand in a finding's sentences.
namespace peril::phrase {

// Two digits, with thousands grouped: "0.042", "1,300".
std::string number(double value);
// Never "0%" or "100%" unless it is exactly so.
std::string percent(double share);
// "0.42 UNIT (0.35 to 0.5)", with more digits where two would not tell the ends apart.
std::string with_interval(const Estimate& estimate, std::string_view unit = {});
// "42% (35% to 50%)"
std::string share_with_interval(const Estimate& share);
// "4.2 s", "17 minutes", "3.5 hours"
std::string time(double seconds);
// "a, b and c", or "a, b and 5 more".
std::string list(std::vector<std::string> items, std::size_t most = 4);
// A sentence on the main ones of all the killers, with a space before it. Empty where none has a
// name.
std::string killers(std::span<const Blame> blames);

}  // namespace peril::phrase
