#pragma once

#include "learn/learning.h"
#include "report/findings.h"
#include "store/inputs.h"

namespace peril {

// `copy` names the files of the level's copy, if there is one.
Report learning_report(const LoadedScenario& loaded, const Learning& learning, const Batch& batch,
                       const EditedFiles& copy);

}  // namespace peril
