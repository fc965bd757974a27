#include "report/heatmap.h"

#include <cmath>

#include "core/text.h"
#include "report/canvas.h"
#include "report/scale.h"

namespace peril {
namespace {

using Evidence = Surface::Evidence;

// In pixels of the picture.
constexpr int kMargin = 20;
constexpr int kMapTop = 52;
constexpr int kMapWidth = 900;
constexpr int kMapHeight = 760;
constexpr int kLargestCell = 48;
constexpr int kLegendWidth = 860;
constexpr int kLegendHeight = 122;
constexpr int kBarWidth = 480;
constexpr int kSwatch = 16;
constexpr int kTitleSize = 21;
constexpr int kTextSize = 14;

// None of these is near a colour of the heat scale.
constexpr Colour kWall = Colour::hex(0x66788a);
constexpr Colour kUnknown = Colour::hex(0xeef1f4);
constexpr Colour kUnknownHatch = Colour::hex(0xbcc5cf);
constexpr Colour kThin = Colour::hex(0xc9dde6);
constexpr Colour kHazardMark = Colour::hex(0x12805c);
constexpr Colour kPlayerMark = Colour::hex(0x00b0f0);

class Picture {
 public:
  explicit Picture(const Scenario& scenario)
      : scenario_(&scenario),
        frame_(scenario.stage.grid.frame()),
        cell_(cell_size_for(frame_)),
        map_{kMargin, kMapTop, frame_.width() * cell_.x, frame_.height() * cell_.y},
        canvas_(std::max(map_.width, kLegendWidth) + 2 * kMargin,
                kMapTop + map_.height + kLegendHeight) {}

  std::string draw(const Heatmap& labels, const Surface& surface) {
    const ColourScale scale(surface);
    canvas_.text(kMargin, kMapTop - 16, labels.title, kTitleSize, kInk);
    for (int index = 0; index < frame_.size(); ++index) draw_cell(index, surface, scale);
    canvas_.outline(map_, kWall);
    for (const Enemy& enemy : scenario_->enemies) mark_enemy(on_map(enemy.start));
    for (const Vec start : scenario_->player.starts) mark_player(on_map(start));
    const int top = map_.y + map_.height;
    canvas_.text(kMargin, top + 26, labels.unit + (scale.top > 0 ? "" : ": none anywhere"),
                 kTextSize, kInk);
    draw_bar(scale, top + 34);
    draw_key(labels, std::ranges::count(surface.evidence, Evidence::thin) > 0, top + 88);
    return canvas_.png();
  }

 private:
  struct Dot {
    double x;
    double y;
  };

  static Cell cell_size_for(const Frame& frame) {
    const double shape = static_cast<double>(frame.cell_size().y) / frame.cell_size().x;
    const double width = std::min({1.0 * kMapWidth / frame.width(),
                                   kMapHeight / (frame.height() * shape), 1.0 * kLargestCell});
    return {std::max(1, rounded(width)), std::max(1, rounded(width * shape))};
  }

  Dot on_map(Vec point) const {
    const Vec offset = point - frame_.origin();
    return {map_.x + 1.0 * offset.x / frame_.cell_size().x * cell_.x,
            map_.y + 1.0 * offset.y / frame_.cell_size().y * cell_.y};
  }

  void draw_unknown(Rect area) {
    canvas_.fill(area, kUnknown);
    canvas_.hatch(area, kUnknownHatch);
  }

  void draw_cell(int index, const Surface& surface, const ColourScale& scale) {
    const Cell cell = frame_.cell_at(index);
    const Rect area{map_.x + cell.x * cell_.x, map_.y + cell.y * cell_.y, cell_.x, cell_.y};
    const Colour colour = heat_colour(scale.level(surface.values[index]));
    if (scenario_->stage.grid.is(cell, kSolid)) {
      canvas_.fill(area, kWall);
      // An enemy that ignores walls can kill from inside one.
      const Rect core{area.x + cell_.x / 4, area.y + cell_.y / 4, (cell_.x + 1) / 2,
                      (cell_.y + 1) / 2};
      if (surface.values[index] > 0) canvas_.fill(core, colour);
      return;
    }
    if (surface.evidence[index] == Evidence::none) {
      draw_unknown(area);
    } else {
      canvas_.fill(area, surface.evidence[index] == Evidence::thin ? kThin : colour);
    }
    for (const TerrainKind& kind : kTerrainKinds) {
      if (scenario_->stage.grid.is(cell, kind.terrain)) draw_terrain(area, kind.terrain);
    }
  }

  // Thin strokes, which leave the cell's colour to be read.
  void draw_terrain(Rect area, Terrain terrain) {
    const int stroke = std::max(1, area.height / 10);
    if (terrain == kOneWay) canvas_.fill({area.x, area.y, area.width, 2 * stroke}, kWall);
    for (int i = 0; i < 2 && terrain == kLadder; ++i) {
      canvas_.fill({area.x + (1 + 2 * i) * area.width / 4, area.y, stroke, area.height}, kWall);
      canvas_.fill(
          {area.x + area.width / 4, area.y + (1 + 2 * i) * area.height / 4, area.width / 2, stroke},
          kWall);
    }
    for (int x = 0; x < area.width && terrain == kHazard; ++x) {
      const int tooth = std::max(2, area.width / 3);
      const int rise = tooth - std::abs(2 * (x % tooth) - tooth);
      canvas_.fill({area.x + x, area.y + area.height - 1 - rise, 1, 1 + rise}, kHazardMark);
    }
  }

  void mark_player(Dot at) {
    canvas_.disc(at.x, at.y, 6.5, kPaper);
    canvas_.disc(at.x, at.y, 5, kPlayerMark);
  }

  void mark_enemy(Dot at) {
    canvas_.disc(at.x, at.y, 4, kInk);
    canvas_.disc(at.x, at.y, 2.5, kPaper);
  }

  void draw_bar(const ColourScale& scale, int top) {
    const Rect bar{kMargin, top, scale.top > 0 ? kBarWidth : kSwatch, kSwatch};
    for (int x = 0; x < bar.width; ++x)
      canvas_.fill({bar.x + x, top, 1, bar.height}, heat_colour(1.0 * x / (kBarWidth - 1)));
    canvas_.outline(bar, kFaintInk);
    for (const double value : scale.marks()) {
      const int x = bar.x + rounded(scale.level(value) * (kBarWidth - 1));
      std::string label = value >= 1000 ? grouped(std::llround(value)) : significant(value, 3);
      const int left = std::max(kMargin - 4, x - Canvas::text_width(label, kTextSize) / 2);
      if (value == scale.top && scale.is_clipped) label += " or more";
      canvas_.fill({x, top + bar.height, 1, 5}, kFaintInk);
      canvas_.text(left, top + bar.height + 20, label, kTextSize, kFaintInk);
    }
  }

  void draw_key(const Heatmap& labels, bool has_thin, int top) {
    Rect swatch{kMargin, top, kSwatch, kSwatch};
    const auto label = [&](std::string_view text) {
      swatch.x = canvas_.text(swatch.x + kSwatch + 6, top + 13, text, kTextSize, kInk) + 18;
    };
    const auto centre = [&] { return Dot{swatch.x + kSwatch / 2.0, top + kSwatch / 2.0}; };
    canvas_.fill(swatch, kWall);
    label("wall");
    draw_unknown(swatch);
    label(labels.unknown);
    if (has_thin) {
      canvas_.fill(swatch, kThin);
      label("too little play to tell");
    }
    mark_player(centre());
    label("player start");
    mark_enemy(centre());
    label("enemy start");
    swatch = {kMargin + kBarWidth + 110, top - 54, kSwatch, kSwatch};
    top = swatch.y;
    for (const auto& [terrain, name] :
         {std::pair{kHazard, "hazard"}, {kLadder, "ladder"}, {kOneWay, "one-way"}}) {
      if (!scenario_->stage.grid.has(terrain)) continue;
      draw_terrain(swatch, terrain);
      label(name);
    }
  }

  const Scenario* scenario_;
  Frame frame_;
  Cell cell_;  // Its size in the picture.
  Rect map_;
  Canvas canvas_;
};

}  // namespace

std::vector<Heatmap> draw_heatmaps(const Scenario& scenario, const Heat& heat) {
  std::vector<Heatmap> maps;
  const auto add = [&](Heatmap map, const Surface& surface) {
    map.png = Picture(scenario).draw(map, surface);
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
