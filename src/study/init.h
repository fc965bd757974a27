#pragma once

#include <string>

#include "study/draft.h"

namespace peril {

struct InitRequest {
  Path file;
  std::string level;  // Empty to have one picked.
  std::string view;   // "top", "side", or empty to have it guessed.
};

// A scenario for a level, from what the level holds. It names the level's file as it was given.
Draft guess_scenario(const InitRequest& request, Warnings& warnings);

}  // namespace peril
