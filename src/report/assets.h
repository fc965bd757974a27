#pragma once

#include "core/embedded.h"

namespace peril {

// The report's style sheet and the pictures' font.
EmbeddedFiles report_assets();

}  // namespace peril
