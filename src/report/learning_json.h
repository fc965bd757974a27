#pragma once

#include <string>

#include "learn/learning.h"
#include "store/inputs.h"

namespace peril {

// The contents of learning.json.
Value learning_json(const Learning& learning, const Batch& batch, const std::string& verdict,
                    const EditedFiles& copy);

}  // namespace peril
