#pragma once

#include <string>
#include <vector>

namespace peril {

// One decision of `peril init`, in words.
struct Guess {
  std::string key;  // What it fills in, as --set would name it: "map.solid", "enemies.bat".
  std::string choice;
  std::string evidence;
  std::vector<std::string> alternatives;
};

}  // namespace peril
