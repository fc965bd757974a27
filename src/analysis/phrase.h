#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/deaths.h"

namespace peril::phrase {

// Rounds to two significant digits, and groups thousands: "0.042", "1,300".
std::string number(double value);
// Returns "0%" or "100%" only if the share is exactly that.
std::string percent(double share);
// Returns "0.42 UNIT (0.35 to 0.5)", with more digits if two would not tell the ends apart.
std::string with_interval(const Estimate& estimate, std::string_view unit = {});
// Returns "42% (35% to 50%)".
std::string share_with_interval(const Estimate& share);
// Returns "One in 7", "6 in 10" or "All", to begin a sentence. The share must be above 0.
std::string odds(double share);
// Returns "4.2 s", "17 minutes" or "3.5 hours".
std::string time(double seconds);
// Returns "a, b and c", or "a, b and 5 more".
std::string list(std::vector<std::string> items, std::size_t most = 4);
// Returns a space and a sentence on the main killers, or nothing if none has a name.
std::string killers(std::span<const KillerShare> shares, std::string_view noun = "killer");
// The same for the attacks of one killer.
std::string attacks(std::span<const KillerShare> shares);

}  // namespace peril::phrase
