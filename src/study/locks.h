#pragma once

#include <string>
#include <vector>

#include "study/cast.h"

namespace peril {

// What one door is taken to need.
struct Lock {
  std::vector<std::string> keys;  // As things are named. Any one of them opens it.
  std::string evidence;
};

// By the door's own properties, by a word that it shares with a key, or else by any key.
Lock lock_of(const Site& door, const Group& doors, const Cast& cast);

}  // namespace peril
