#include <fmt/core.h>

#include "analysis/run_analysis.h"
#include "core/assert.h"
#include "core/text.h"
#include "import/godot/overlay.h"
#include "import/tiled/overlay.h"
#include "report/canvas.h"
#include "report/colour.h"
#include "report/posts.h"
#include "report/reports.h"

namespace peril {
namespace {

constexpr int kShades = 16;
constexpr int kWidestBox = 9;  // cells

Box box_around(const Cells& cells, const GridLayout& layout) {
  PERIL_ASSERT(!cells.empty());
  const Box centre = layout.box(layout.cell_at(cells.front()));
  Box box = centre;
  for (const int cell : cells) box = box.joined(layout.box(layout.cell_at(cell)));
  // A box around a wide or scattered finding would be useless, so its centre cell stands for it.
  const Vec size = box.high - box.low;
  const bool is_compact =
      size.x / layout.cell_size().x <= kWidestBox && size.y / layout.cell_size().y <= kWidestBox;
  return is_compact ? box : centre;
}

double level_of_shade(int shade) { return shade / (kShades - 1.0); }

tiled::Overlay overlay_of(const StoredRun& run) {
  const RunAnalysis analysis(run.scenario(), run.loaded.objects, run.tally, read_deaths(run));
  const Surface& surface = analysis.danger.surface();
  const ColourScale scale(surface);
  const GridLayout& layout = analysis.level_info.layout();
  tiled::Overlay overlay{.layout = layout};
  for (int cell = 0; cell < layout.size(); ++cell) {
    const bool is_known = surface.evidence[cell] != Surface::Evidence::none;
    overlay.shades.push_back(
        is_known ? 1 + rounded(scale.level(surface.values[cell]) * (kShades - 1)) : 0);
  }
  for (int shade = 0; shade < kShades; ++shade) {
    const double level = level_of_shade(shade);
    overlay.dangers.push_back(parse_number(significant(scale.top * level * level, 3)).value_or(0));
  }
  int number = 0;
  for (const Finding& finding : analysis.findings) {
    ++number;
    if (finding.cells.empty()) continue;
    overlay.notes.push_back({fmt::format("{}. {}", number, finding.title),
                             std::string(finding.kind_name()), finding.text,
                             box_around(finding.cells, layout)});
  }
  overlay.post_markers = post_markers_of(run.scenario());
  return overlay;
}

}  // namespace

TiledExport export_to_tiled(const StoredRun& run, const Path& map, const Path& copy,
                            const Path& tiles) {
  tiled::Overlay overlay = overlay_of(run);
  overlay.image = tiles.filename().string();
  const Cell size{overlay.layout.cell_size().x / kPixel, overlay.layout.cell_size().y / kPixel};
  Canvas canvas(kShades * size.x, size.y);
  for (int shade = 0; shade < kShades; ++shade)
    canvas.fill({shade * size.x, 0, size.x, size.y}, heat_colour(level_of_shade(shade)));
  return {tiled::map_with_overlay(map, copy, overlay), canvas.png()};
}

std::string export_to_godot(const StoredRun& run, const Path& scene) {
  std::vector<std::array<double, 3>> colours;
  for (int shade = 0; shade < kShades; ++shade) {
    const auto [red, green, blue] = heat_colour(level_of_shade(shade));
    colours.push_back({1.0 * red / UINT8_MAX, 1.0 * green / UINT8_MAX, 1.0 * blue / UINT8_MAX});
  }
  return godot::scene_with_overlay(scene, overlay_of(run), colours);
}

}  // namespace peril
