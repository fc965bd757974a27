#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/danger.h"
#include "report/art_drawing.h"
#include "report/colour.h"
#include "report/marks.h"

namespace peril {

// One layer of a map, for a picture or a page.
struct Heatmap {
  // The kind decides how cells are merged when the map is too large for a page.
  enum class Kind : std::uint8_t { counts, rate, change };
  // What the page's script works the layer out from, when the reader sets a filter.
  enum class Source : std::uint8_t { none, danger, deaths, killers, exposure };

  std::string id;
  std::string title;
  std::string unit;
  std::string unknown;  // The legend's text for a cell with no value.
  std::string advice;   // A hint on how to read the layer.
  Surface surface;
  Kind kind = Kind::counts;
  const Danger* danger = nullptr;  // The source of a rate's intervals, if it has any.
  bool has_picture = true;
  Source source = Source::none;
  bool is_before = false;  // A page draws it with the walls and marks from before a change.
  // share_scale() sets these two. The group is the id of its first layer.
  std::string scale_group;
  std::optional<ColourScale> shared_scale;
};

// Gives the layers one colour scale, so that a colour means the same value in each of them.
void share_scale(std::span<Heatmap> maps);

Heatmap danger_map(const Danger& danger);
// Returns the danger map, and then a map for each layer of the heat that has data.
std::vector<Heatmap> heatmaps_of(const Heat& heat, const Danger& danger);

// Returns a PNG of the layer, with the level's terrain and a legend, and over `art` if it is given.
std::string draw_heatmap(const Heatmap& map, const Grid& grid, std::vector<Mark> marks,
                         const PaintedArt* art = nullptr);

}  // namespace peril
