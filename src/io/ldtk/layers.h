#pragma once

#include "io/ldtk/definitions.h"

namespace peril::ldtk {

// One level, in its own coordinates. Its cells are those of its finest IntGrid.
Level read_layers(const Node& node, const Definitions& definitions);

}  // namespace peril::ldtk
