#pragma once

#include "core/embedded.h"

namespace peril {

// The report's style sheet, its script, and the licences of the libraries in that.
EmbeddedFiles report_assets();
EmbeddedFiles picture_font();

}  // namespace peril
