#pragma once

#include <span>
#include <vector>

#include "analysis/deaths.h"
#include "analysis/level_info.h"
#include "import/art.h"
#include "report/heatmap.h"
#include "report/page.h"
#include "scenario/scenario_file.h"

namespace peril {

// A borrowed view of everything that a page's map shows.
struct MapView {
  const LevelInfo& level_info;
  std::span<const Mark> marks;
  std::span<const Heatmap> layers;
  std::span<const ListItem> items;
  const Art* art = nullptr;
  Units art_units;
  // The level under the layers that are `is_before`. The grid must have the same layout.
  const Grid* grid_before = nullptr;
  std::span<const Mark> marks_before;

  // The remaining fields feed the filters and the kill lines.
  const DeathSample* deaths = nullptr;
  std::string persona_title;
  std::vector<std::string> personas;
  std::vector<std::string> periods;
  const GroupedCounts* exposure = nullptr;
  int tick_rate = 0;
};

// Returns the MapData of web/types.d.ts. Cells are merged into blocks until the data, not counting
// art, is under about 3 MB.
Value map_data(const MapView& view);
// This overload adds the art of the scenario's level.
Value map_data(const LoadedScenario& loaded, MapView view);

}  // namespace peril
