#include "report/heatmap.h"

#include <cmath>

#include "core/text.h"
#include "report/map_drawing.h"
#include "report/scale.h"

namespace peril {
namespace {

using Evidence = Surface::Evidence;

// In pixels of the picture.
constexpr int kScaleHeight = 76;
constexpr int kBarWidth = 480;

// None of these is near a colour of the heat scale.
constexpr Colour kUnknown = Colour::hex(0xeef1f4);
constexpr Colour kUnknownHatch = Colour::hex(0xbcc5cf);
constexpr Colour kThin = Colour::hex(0xc9dde6);

void draw_unknown(Rect area, Canvas& canvas) {
  canvas.fill(area, kUnknown);
  canvas.hatch(area, kUnknownHatch);
}

void draw_cell(Cell cell, const Grid& grid, const Surface& surface, const ColourScale& scale,
               MapDrawing& drawing) {
  Canvas& canvas = drawing.canvas();
  const int index = grid.frame().index(cell);
  const Rect area = drawing.area_of(cell);
  const Colour colour = heat_colour(scale.level(surface.values[index]));
  if (surface.evidence[index] == Evidence::none) {
    draw_unknown(area, canvas);
  } else {
    canvas.fill(area, surface.evidence[index] == Evidence::thin ? kThin : colour);
  }
  drawing.draw_terrain(cell);
  // An enemy that ignores walls can kill from inside one.
  if (is_wall(grid, cell) && surface.values[index] > 0) {
    canvas.fill({area.x + area.width / 4, area.y + area.height / 4, (area.width + 1) / 2,
                 (area.height + 1) / 2},
                colour);
  }
}

void draw_bar(const ColourScale& scale, int top, Canvas& canvas) {
  const Rect bar{kPictureMargin, top, scale.top > 0 ? kBarWidth : kSwatch, kSwatch};
  for (int x = 0; x < bar.width; ++x)
    canvas.fill({bar.x + x, top, 1, bar.height}, heat_colour(1.0 * x / (kBarWidth - 1)));
  canvas.outline(bar, kFaintInk);
  for (const double value : scale.marks()) {
    const int x = bar.x + rounded(scale.level(value) * (kBarWidth - 1));
    std::string label = value >= 1000 ? grouped(std::llround(value)) : significant(value, 3);
    const int left = std::max(bar.x - 4, x - Canvas::text_width(label, kTextSize) / 2);
    if (value == scale.top && scale.is_clipped) label += " or more";
    canvas.fill({x, top + bar.height, 1, 5}, kFaintInk);
    canvas.text(left, top + bar.height + 20, label, kTextSize, kFaintInk);
  }
}

std::string draw(const Scenario& scenario, const Heatmap& labels, const Surface& surface) {
  const Grid& grid = scenario.stage.grid;
  const ColourScale scale(surface);
  MapDrawing drawing(grid, labels.title, kScaleHeight);
  Canvas& canvas = drawing.canvas();
  for (int index = 0; index < grid.frame().size(); ++index)
    draw_cell(grid.frame().cell_at(index), grid, surface, scale, drawing);
  std::vector<Mark> marks = marks_of(scenario);
  for (Mark& mark : marks) mark.line.clear();  // Routes would hide the heat along them.
  drawing.draw_marks(marks);

  canvas.text(kPictureMargin, drawing.bottom() + 26,
              labels.unit + (scale.top > 0 ? "" : ": none anywhere"), kTextSize, kInk);
  draw_bar(scale, drawing.bottom() + 34, canvas);
  draw_unknown(drawing.add_to_key(labels.unknown), canvas);
  if (std::ranges::count(surface.evidence, Evidence::thin) > 0)
    canvas.fill(drawing.add_to_key("too little play to tell"), kThin);
  drawing.draw_key(marks);
  return canvas.png();
}

}  // namespace

std::vector<Heatmap> draw_heatmaps(const Scenario& scenario, const Heat& heat) {
  std::vector<Heatmap> maps;
  const auto add = [&](Heatmap map, const Surface& surface) {
    map.png = draw(scenario, map, surface);
    maps.push_back(std::move(map));
  };
  add({"danger.png", "Danger", "Deaths for each second exposed", "never visited",
       "The risk of being in a place, however many players go there. Time in grace is not counted. "
       "Edit the level by this map."},
      danger_of(heat));
  add({"deaths.png", "Where the player died", "Deaths", "never visited",
       "Counts follow traffic as much as risk: a busy, mild place can outnumber a deadly, quiet "
       "one."},
      surface_of(heat.player_deaths, heat.player_ticks));
  add({"killers.png", "Where the killers stood", "Kills of the player", "no enemy came",
       "Where each killer was as the player died. For a shot, that is where the shooter was."},
      surface_of(heat.killer_positions, heat.enemy_ticks));
  add({"time.png", "Where the player spent time", "Seconds, over all episodes", "never visited",
       "The other maps say nothing of a place that the player never reached."},
      surface_of(heat.player_ticks, heat.player_ticks, 1.0 / heat.tick_rate));
  return maps;
}

}  // namespace peril
