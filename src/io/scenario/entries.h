#pragma once

#include <set>
#include <string>

#include "io/level/places.h"

// What the entries of `enemies` and `things` have in common.
namespace peril {

// Adds an entry's id to those that are taken, or refuses it.
void claim_id(const std::string& id, const Value& entry, std::set<std::string>& taken);

// By what the match is, never by a running number, so that a new match leaves the others' luck
// alone.
std::string name_of_match(const std::string& id, const Site& site, bool is_alone);

}  // namespace peril
