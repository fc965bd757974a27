#include "report/heatmap.h"

#include <algorithm>
#include <iterator>

#include "core/assert.h"
#include "core/text.h"
#include "report/colour.h"
#include "report/map_drawing.h"

namespace peril {
namespace {

using Evidence = Surface::Evidence;

constexpr int kScaleHeight = 76;  // pixels
constexpr int kBarWidth = 480;    // pixels

void draw_unknown(Rect area, Canvas& canvas) {
  canvas.fill(area, kUnknownColour);
  canvas.hatch(area, kUnknownHatchColour);
}

void draw_thin(Rect area, Canvas& canvas) {
  canvas.fill(area, kWhite, kThinFade);
  if (area.width >= kSmallestDottedCell)
    canvas.disc(area.centre(), std::min(2.0, area.width / 10.0), kFaintTextColour);
}

void draw_cell(Cell cell, const Grid& grid, const Surface& surface, const ColourScale& scale,
               MapDrawing& drawing) {
  Canvas& canvas = drawing.canvas();
  const int index = grid.layout().index(cell);
  const Rect area = drawing.area_of(cell);
  const Colour colour = scale.colour_at(scale.level(surface.values[index]));
  if (surface.evidence[index] == Evidence::none) {
    draw_unknown(area, canvas);
  } else {
    canvas.fill(area, colour);
    if (surface.evidence[index] == Evidence::thin) draw_thin(area, canvas);
  }
  drawing.draw_terrain(cell);
  // An enemy that ignores walls can kill from inside one, and one that flies from over a pit.
  if ((is_wall(grid, cell) || grid.is(cell, kPit)) && surface.values[index] != 0) {
    canvas.fill({area.x + area.width / 4, area.y + area.height / 4, (area.width + 1) / 2,
                 (area.height + 1) / 2},
                colour);
  }
}

void draw_colour_bar(const ColourScale& scale, int top, Canvas& canvas) {
  const Rect bar{kPictureMargin, top, scale.top > 0 ? kBarWidth : kSwatch, kSwatch};
  for (int x = 0; x < bar.width; ++x)
    canvas.fill({bar.x + x, top, 1, bar.height}, scale.colour_at(1.0 * x / (kBarWidth - 1)));
  canvas.outline(bar, kFaintTextColour);
  for (const double value : scale.ticks()) {
    const int x = bar.x + rounded(scale.level(value) * (kBarWidth - 1));
    std::string label = scale.label(value);
    const int left = std::max(bar.x - 4, x - Canvas::text_width(label, kTextSize) / 2);
    if (value == scale.top && scale.is_clipped) label += " or more";
    canvas.fill({x, top + bar.height, 1, 5}, kFaintTextColour);
    canvas.text(left, top + bar.height + 20, label, kTextSize, kFaintTextColour);
  }
}

}  // namespace

void share_scale(std::span<Heatmap> maps) {
  Surface pooled;
  for (const Heatmap& map : maps) {
    std::ranges::copy(map.surface.values, std::back_inserter(pooled.values));
    std::ranges::copy(map.surface.evidence, std::back_inserter(pooled.evidence));
  }
  const ColourScale scale(pooled);
  for (Heatmap& map : maps) {
    map.scale_group = maps.front().id;
    map.shared_scale = scale;
  }
}

Heatmap danger_map(const Danger& danger) {
  Heatmap map{"danger", "Danger", "Deaths for each second exposed", "never exposed here",
              "The risk of being in a place, however many players go there. Where play was thin, a "
              "cell leans on the ground around it."};
  if (!danger.is_risk()) {
    map = {"danger", "Deaths, smoothed", "Smoothed deaths in a cell", "no death or killer nearby",
           "These are counts, not risk: they follow where players go as much as where it is "
           "dangerous."};
  }
  map.surface = danger.surface();
  map.kind = Heatmap::Kind::rate;
  map.danger = &danger;
  map.has_picture = danger.is_risk();
  return map;
}

std::vector<Heatmap> heatmaps_of(const Heat& heat, const Danger& danger) {
  std::vector<Heatmap> maps{danger_map(danger)};
  const auto add = [&](Heatmap map, const Counts& counts, const Counts& presence,
                       double factor = 1) {
    if (counts.empty() || (!map.has_picture && std::ranges::max(counts) == 0)) return;
    map.surface = surface_of(counts, presence, factor);
    maps.push_back(std::move(map));
  };
  const char* unvisited = danger.is_risk() ? "never visited" : "no death";
  add({"deaths", "Where the player died", "Deaths", unvisited,
       "Counts follow traffic as much as risk: a busy, mild place can outnumber a deadly, quiet "
       "one."},
      heat.player_deaths, heat.player_ticks);
  add({"killers", "Where the killers stood", "Kills from here",
       heat.enemy_ticks.empty() ? "no killer" : "no enemy came",
       "Where each killer was as the player died. For a shot, that is where the shooter was."},
      heat.killer_positions, heat.enemy_ticks);
  const double tick_seconds = 1.0 / std::max(1, heat.tick_rate);
  add({"time", "Where the player spent time", "Seconds exposed", unvisited,
       "Over all episodes, without the time in grace. The other layers say nothing of a place that "
       "the player never reached."},
      heat.exposed_ticks, heat.player_ticks, tick_seconds);
  // The remaining layers are shown on the page, but get no PNG.
  const auto page_only = [](Heatmap map) {
    map.has_picture = false;
    return map;
  };
  add(page_only({"damage", "Where the player was hurt", "Health lost", unvisited,
                 "Every hit, and not only the last."}),
      heat.player_damage == heat.player_deaths ? Counts() : heat.player_damage, heat.player_ticks);
  add(page_only({"enemy_time", "Where enemies spent time", "Enemies' seconds", "no enemy came",
                 "Over all episodes and all enemies."}),
      heat.enemy_ticks, heat.enemy_ticks, tick_seconds);
  add(page_only({"enemy_deaths", "Where enemies died", "Enemies' deaths", "no enemy came",
                 "Of any cause."}),
      heat.enemy_deaths, heat.enemy_ticks);
  add(page_only(
          {"stuck", "Where the bot got stuck", "Seconds stuck", unvisited,
           "It had a way on from here, and could not take it. That is a fault of peril and not "
           "of the level, so this time is left out of the danger."}),
      heat.stuck_ticks, heat.player_ticks, tick_seconds);
  return maps;
}

std::string draw_heatmap(const Heatmap& map, const Grid& grid, std::vector<Mark> marks) {
  const Surface& surface = map.surface;
  PERIL_ASSERT(surface.evidence.size() == surface.values.size());
  const ColourScale scale =
      map.shared_scale.value_or(ColourScale(surface, map.kind == Heatmap::Kind::change));
  MapDrawing drawing(grid, map.title, kScaleHeight);
  Canvas& canvas = drawing.canvas();
  for (int index = 0; index < grid.layout().size(); ++index)
    draw_cell(grid.layout().cell_at(index), grid, surface, scale, drawing);

  for (Mark& mark : marks) mark.line.clear();  // Routes would hide the heat along them.
  drawing.draw_shapes();
  drawing.draw_marks(marks);

  canvas.text(kPictureMargin, drawing.bottom() + 26,
              map.unit + (scale.top > 0 ? "" : ": none anywhere"), kTextSize, kTextColour);
  draw_colour_bar(scale, drawing.bottom() + 34, canvas);
  draw_unknown(drawing.add_to_legend(map.unknown), canvas);
  if (std::ranges::count(surface.evidence, Evidence::thin) > 0) {
    const Rect swatch = drawing.add_to_legend("little play");
    canvas.fill(swatch, heat_colour(0));
    draw_thin(swatch, canvas);
  }
  drawing.draw_legend(marks);
  return canvas.png();
}

}  // namespace peril
