#pragma once

#include <string>

#include "study/draft.h"

namespace peril {

// The scenario's file: JSON, with each guess as a comment above what it filled in.
std::string commented_json(const Draft& draft);

// The guesses for the terminal, in the same order.
std::string guess_list(const Draft& draft);

}  // namespace peril
