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

constexpr int kScaleHeight = 76;      // pixels
constexpr int kBarWidth = 480;        // pixels
constexpr double kSwatchLevel = 0.4;  // A legend's sample of the scale, from 0 to 1.

void draw_cell(Cell cell, const Grid& grid, const Surface& surface, const ColourScale& scale,
               const PaintedArt* art, MapDrawing& drawing) {
  Canvas& canvas = drawing.canvas();
  const int index = grid.layout().index(cell);
  const Rect area = drawing.area_of(cell);
  const double value = surface.values[index];
  const Evidence evidence = surface.evidence[index];
  const Colour colour = scale.colour_at(scale.level(value));
  if (evidence != Evidence::none) canvas.fill(area, colour, art ? scale.opacity(value) : 1);
  if (evidence == Evidence::thin || (evidence == Evidence::none && !art))
    canvas.hatch(area, kHatchColour);
  if (art && art->is_whole) return;
  drawing.draw_terrain(cell, art ? kWallOpacityOverArt : 1);
  // An enemy that ignores walls can kill from inside one, and one that flies from over a pit.
  if ((is_wall(grid, cell) || grid.is(cell, kPit)) && value != 0) {
    canvas.fill({area.x + area.width / 4, area.y + area.height / 4, (area.width + 1) / 2,
                 (area.height + 1) / 2},
                colour);
  }
}

void draw_hatched(Rect swatch, Colour colour, Canvas& canvas) {
  canvas.fill(swatch, colour);
  canvas.hatch(swatch, kHatchColour);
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
  Heatmap map{
      "danger", "Danger", "Deaths a second in one cell, smoothed", "never exposed here",
      "This is the risk of each second spent in a cell, however many players go there. Each "
      "value is blended with its neighbours', so it is not a finding's figure."};
  if (!danger.is_risk()) {
    map = {"danger", "Deaths, smoothed", "Smoothed deaths in a cell", "no death or killer nearby",
           "These are counts, not risk: they follow where players go as much as where it is "
           "dangerous."};
  }
  map.surface = danger.surface();
  map.kind = Heatmap::Kind::rate;
  map.danger = &danger;
  map.has_picture = danger.is_risk();
  map.source = Heatmap::Source::danger;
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
  const auto from = [](Heatmap::Source source, Heatmap map) {
    map.source = source;
    return map;
  };
  const char* unvisited = danger.is_risk() ? "never visited" : "no death";
  add(from(Heatmap::Source::deaths, {"deaths", "Where the player died", "Deaths", unvisited,
                                     "Counts follow traffic as much as risk: a busy, mild place "
                                     "can outnumber a deadly, quiet "
                                     "one."}),
      heat.player_deaths, heat.player_ticks);
  add(from(
          Heatmap::Source::killers,
          {"killers", "Where the killers stood", "Kills from here",
           heat.enemy_ticks.empty() ? "no killer" : "no enemy came",
           "Where each killer was as the player died. For a shot, that is where the shooter was."}),
      heat.killer_positions, heat.enemy_ticks);
  const double tick_seconds = 1.0 / std::max(1, heat.tick_rate);
  add(from(Heatmap::Source::exposure,
           {"time", "Where the player spent time", "Seconds exposed", unvisited,
            "Over all episodes, without the time in grace. The other layers say nothing of a place "
            "that "
            "the player never reached."}),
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

std::string draw_heatmap(const Heatmap& map, const Grid& grid, std::vector<Mark> marks,
                         const PaintedArt* art) {
  const Surface& surface = map.surface;
  PERIL_ASSERT(surface.evidence.size() == surface.values.size());
  const ColourScale scale =
      map.shared_scale.value_or(ColourScale(surface, map.kind == Heatmap::Kind::change));
  MapDrawing drawing(grid, map.title, kScaleHeight);
  Canvas& canvas = drawing.canvas();
  if (art) drawing.draw_art(art->canvas);
  for (int index = 0; index < grid.layout().size(); ++index)
    draw_cell(grid.layout().cell_at(index), grid, surface, scale, art, drawing);

  for (Mark& mark : marks) mark.line.clear();  // Routes would hide the heat along them.
  const bool shows_terrain = !art || !art->is_whole;
  if (shows_terrain) drawing.draw_shapes();
  drawing.draw_marks(marks);

  std::string unit = map.unit;
  if (map.shared_scale) unit += ", on one scale for before and after";
  canvas.text(kPictureMargin, drawing.bottom() + 26,
              unit + (scale.top > 0 ? "" : ": none anywhere"), kTextSize, kTextColour);
  draw_colour_bar(scale, drawing.bottom() + 34, canvas);
  if (art) {
    canvas.outline(drawing.add_to_legend("no colour: " + map.unknown), kHatchColour);
  } else {
    draw_hatched(drawing.add_to_legend(map.unknown), kFloorColour, canvas);
  }
  if (std::ranges::count(surface.evidence, Evidence::thin) > 0)
    draw_hatched(drawing.add_to_legend("little play, so a rough value"),
                 scale.colour_at(kSwatchLevel), canvas);
  if (shows_terrain) drawing.draw_legend(marks);
  return canvas.png();
}

}  // namespace peril
