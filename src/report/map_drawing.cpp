#include "report/map_drawing.h"

#include <algorithm>
#include <map>
#include <set>

namespace peril {
namespace {

using Kind = Mark::Kind;

// These sizes are in pixels of the picture.
constexpr int kMapTop = 52;
constexpr int kLegendWidth = 860;
constexpr int kLegendRowHeight = 24;
constexpr int kLegendRows = 3;
constexpr int kLegendGap = 12;
constexpr int kTitleSize = 21;
constexpr int kLabelSize = 12;
constexpr int kLabelGap = 9;
constexpr int kRepeatGap = 130;  // between labels with the same text
constexpr int kIconSize = 12;
constexpr int kCaptionGap = 6;

constexpr std::size_t kMaxLabels = 300;

constexpr double kLabelAlpha = 0.8;
constexpr double kHazardAlpha = 0.5;  // The heat must show through a hazard's shape.

bool is_an_area(Kind kind) {
  return kind == Kind::door || kind == Kind::hazard || kind == Kind::goal ||
         kind == Kind::platform || kind == Kind::block;
}

Rect square_at(Point centre, int side) {
  return {rounded(centre.x - side / 2.0), rounded(centre.y - side / 2.0), side, side};
}

}  // namespace

MapDrawing::MapDrawing(const Grid& grid, std::string_view title, int space_below)
    : grid_(&grid),
      strips_(grid.layout(), {kPictureMargin, kMapTop}),
      next_swatch_{kPictureMargin, bottom() + space_below + kLegendGap, kSwatch, kSwatch},
      canvas_(std::max(strips_.bounds().width, kLegendWidth) + 2 * kPictureMargin,
              next_swatch_.y + kLegendRows * kLegendRowHeight + kLegendGap) {
  canvas_.text(kPictureMargin, kMapTop - 16, title, kTitleSize, kTextColour);
  for (int strip = 0; strip < strips_.count(); ++strip) {
    const Rect area = strips_.area_of(strip);
    canvas_.fill(area, kFloorColour);
    canvas_.outline(area, kWallColour);
    canvas_.text(area.x, area.y - kCaptionGap, strips_.caption(strip), kLabelSize,
                 kFaintTextColour);
  }
}

template <class Draw>
void MapDrawing::in_each_strip(const Draw& draw) {
  for (int strip = 0; strip < strips_.count(); ++strip) {
    const Rect area = strips_.area_of(strip);
    canvas_.set_clip({area.x - 1, area.y - 1, area.width + 2, area.height + 2});
    draw(strip);
  }
  canvas_.clear_clip();
}

Rect MapDrawing::area_of(Cell cell) const {
  const Rect level = strips_.level_area(strips_.strip_of(cell));
  const Cell size = strips_.cell_size();
  return {level.x + cell.x * size.x, level.y + cell.y * size.y, size.x, size.y};
}

Point MapDrawing::to_canvas(Vec point) const {
  const GridLayout& layout = grid_->layout();
  return to_canvas(point, strips_.strip_of({layout.columns.nearest_cell(point.x),
                                            layout.rows.nearest_cell(point.y)}));
}

Point MapDrawing::to_canvas(Vec point, int strip) const {
  const GridLayout& layout = grid_->layout();
  const Vec offset = point - layout.origin();
  const Rect level = strips_.level_area(strip);
  const Cell size = strips_.cell_size();
  return {
      level.x + std::clamp(1.0 * offset.x / layout.cell_size().x * size.x, 0.0, 1.0 * level.width),
      level.y +
          std::clamp(1.0 * offset.y / layout.cell_size().y * size.y, 0.0, 1.0 * level.height)};
}

Rect MapDrawing::to_canvas(const Box& box, int strip) const {
  const Point low = to_canvas(box.low, strip);
  const Point high = to_canvas(box.high, strip);
  return {rounded(low.x), rounded(low.y), std::max(1, rounded(high.x - low.x)),
          std::max(1, rounded(high.y - low.y))};
}

void MapDrawing::draw_art(const Canvas& art) {
  for (int strip = 0; strip < strips_.count(); ++strip) {
    const Rect level = strips_.level_area(strip);
    canvas_.set_clip(strips_.area_of(strip));
    canvas_.paste(art, level.x, level.y);
  }
  canvas_.clear_clip();
}

void MapDrawing::draw_terrain(Cell cell, double wall_opacity) {
  if (is_wall(*grid_, cell)) return canvas_.fill(area_of(cell), kWallColour, wall_opacity);
  for (const Terrain terrain : {kPit, kHazard, kLadder, kOneWay, kCeiling}) {
    if (grid_->fills(cell, terrain)) draw_terrain(area_of(cell), terrain);
  }
}

void MapDrawing::draw_shapes() {
  if (!grid_->shapes()) return;
  in_each_strip([&](int strip) {
    for (const Shape& shape : grid_->shapes()->all()) {
      const Colour colour = shape.terrain == kHazard ? kHazardColour : kWallColour;
      if (shape.has_area() && shape.terrain != kOneWay) {
        std::vector<Point> corners(shape.points.size());
        std::ranges::transform(shape.points, corners.begin(),
                               [&](Vec point) { return to_canvas(point, strip); });
        canvas_.fill_polygon(corners, colour, shape.terrain == kHazard ? kHazardAlpha : 1);
      }
      for (const auto& [from, to] : shape.sides())
        canvas_.line(to_canvas(from, strip), to_canvas(to, strip), colour);
    }
  });
}

void MapDrawing::draw_terrain(Rect area, Terrain terrain) {
  const int stroke = std::max(1, area.height / 10);
  if (terrain == kSolid) canvas_.fill(area, kWallColour);
  if (terrain == kPit) canvas_.fill(area, kPitColour);
  if (terrain == kCeiling)
    canvas_.fill({area.x, area.y + area.height - 2 * stroke, area.width, 2 * stroke}, kWallColour);
  if (terrain == kOneWay) canvas_.fill({area.x, area.y, area.width, 2 * stroke}, kWallColour);
  for (int i = 0; i < 2 && terrain == kLadder; ++i) {
    canvas_.fill({area.x + (1 + 2 * i) * area.width / 4, area.y, stroke, area.height}, kWallColour);
    canvas_.fill(
        {area.x + area.width / 4, area.y + (1 + 2 * i) * area.height / 4, area.width / 2, stroke},
        kWallColour);
  }
  const int tooth = std::max(2, std::min(area.width, std::max(strips_.cell_size().x, kSwatch)) / 3);
  for (int x = 0; x < area.width && terrain == kHazard; ++x) {
    const int rise = tooth - std::abs(2 * (x % tooth) - tooth);
    canvas_.fill({area.x + x, area.y + area.height - 1 - rise, 1, 1 + rise}, kHazardColour);
  }
}

void MapDrawing::draw_area(Kind kind, Rect area) {
  const Rect inside{area.x + 1, area.y + 1, area.width - 2, area.height - 2};
  if (kind == Kind::hazard) {
    draw_terrain(area, kHazard);
    canvas_.outline(inside, kHazardColour);
  } else if (kind == Kind::platform) {
    canvas_.hatch(area, kWallColour);
    canvas_.outline(inside, kWallColour);
  } else if (kind == Kind::block) {
    canvas_.outline(inside, kPropColour);
    canvas_.disc(area.centre(), std::min(3.0, area.width / 4.0), kWhite);
  } else if (kind == Kind::door) {
    canvas_.hatch(area, kPropColour);
    canvas_.outline(inside, kPropColour);
  } else {
    canvas_.outline(inside, kGoalColour);
    canvas_.outline(area, kGoalColour);
  }
}

// The shapes match those of the page, in web/icons.js. A white rim makes each show on any colour.
void MapDrawing::draw_icon(Kind kind, Point at) {
  const auto rimmed = [&](double radius, Canvas::RegularPolygon shape, Colour colour) {
    canvas_.polygon(at, radius + 2.5, shape, kWhite);
    canvas_.polygon(at, radius, shape, colour);
  };
  switch (kind) {
    case Kind::start: canvas_.disc(at, 6.5, kWhite); return canvas_.disc(at, 5, kPlayerColour);
    case Kind::enemy: return rimmed(6, {3, 0.5}, kTextColour);
    case Kind::pickup: return rimmed(5, {4}, kPropColour);
    case Kind::checkpoint: return rimmed(6, {4}, kPlayerColour);
    case Kind::lever: return rimmed(6, {6}, kPropColour);
    case Kind::spring: return rimmed(6, {3}, kPropColour);
    case Kind::object: canvas_.disc(at, 3.5, kWhite); return canvas_.disc(at, 2.5, kPropColour);
    default: return draw_area(kind, square_at(at, kSwatch));
  }
}

void MapDrawing::draw_marks(const std::vector<Mark>& marks) {
  std::vector<const Mark*> sorted;
  sorted.reserve(marks.size());
  for (const Mark& mark : marks) sorted.push_back(&mark);
  in_each_strip([&](int strip) {
    for (const Mark& mark : marks) {
      for (std::size_t i = 1; i < mark.line.size(); ++i) {
        const Point to = to_canvas(mark.line[i], strip);
        canvas_.line(to_canvas(mark.line[i - 1], strip), to,
                     mark.kind == Kind::enemy ? kTextColour : kPropColour);
        if (mark.kind == Kind::enemy) canvas_.disc(to, 2.5, kTextColour);
      }
    }
  });
  std::ranges::stable_sort(sorted, {}, &Mark::kind);
  for (const Mark* mark : sorted) {
    const bool is_a_point = mark->boxes.size() == 1 && to_canvas(mark->boxes.front(), 0).width == 1;
    if (is_an_area(mark->kind) && !mark->boxes.empty() && !is_a_point) {
      in_each_strip([&](int strip) {
        for (const Box& box : mark->boxes) draw_area(mark->kind, to_canvas(box, strip));
      });
    } else {
      draw_icon(mark->kind, to_canvas(mark->position));
    }
  }
}

void MapDrawing::draw_labels(const std::vector<Mark>& marks) {
  std::vector<Rect> taken;
  for (const Mark& mark : marks) {
    if (!is_an_area(mark.kind) && taken.size() < kMaxLabels)
      taken.push_back(square_at(to_canvas(mark.position), kIconSize));
  }
  std::map<std::string, std::vector<Rect>> shown;
  for (const Mark& mark : marks) {
    if (mark.label.empty() || taken.size() >= 2 * kMaxLabels) continue;
    const Point at = to_canvas(mark.position);
    const int width = Canvas::text_width(mark.label, kLabelSize) + 4;
    const int height = kLabelSize + 3;
    const int centred = std::max(0, std::min(rounded(at.x) - width / 2, canvas_.width() - width));
    for (const int top : {rounded(at.y) - kLabelGap - height, rounded(at.y) + kLabelGap}) {
      const Rect area{centred, top, width, height};
      const auto overlaps_area = [&](const Rect& other) { return other.overlaps(area); };
      if (top + height > bottom() + kLegendGap || std::ranges::any_of(taken, overlaps_area) ||
          std::ranges::any_of(shown[mark.label], overlaps_area))
        continue;
      taken.push_back(area);
      shown[mark.label].push_back(square_at(at, 2 * kRepeatGap));
      canvas_.fill(area, kWhite, kLabelAlpha);
      canvas_.text(area.x + 2, top + kLabelSize - 1, mark.label, kLabelSize, kTextColour);
      break;
    }
  }
}

Rect MapDrawing::add_to_legend(std::string_view text) {
  const int width = kSwatch + 6 + Canvas::text_width(text, kTextSize);
  if (next_swatch_.x + width > canvas_.width() - kPictureMargin)
    next_swatch_ = {kPictureMargin, next_swatch_.y + kLegendRowHeight, kSwatch, kSwatch};
  const Rect swatch = next_swatch_;
  next_swatch_.x =
      canvas_.text(swatch.x + kSwatch + 6, swatch.y + 13, text, kTextSize, kTextColour) + 18;
  return swatch;
}

void MapDrawing::draw_legend(const std::vector<Mark>& marks) {
  for (const auto& [terrain, name] : {std::pair{kSolid, "wall"},
                                      {kHazard, "hazard"},
                                      {kLadder, "ladder"},
                                      {kOneWay, "one-way"},
                                      {kPit, "pit or water"},
                                      {kCeiling, "ceiling"}}) {
    if (grid_->has(terrain)) draw_terrain(add_to_legend(name), terrain);
  }
  std::set<Kind, std::greater<>> kinds;
  for (const Mark& mark : marks) kinds.insert(mark.kind);
  if (grid_->has(kHazard)) kinds.erase(Kind::hazard);
  for (const Kind kind : kinds) {
    std::string_view name = name_of(kind);
    if (kind == Kind::start) name = "player start";
    if (kind == Kind::enemy) name = "enemy start";
    draw_icon(kind, add_to_legend(name).centre());
  }
}

std::string draw_map(const Grid& grid, const std::vector<Mark>& marks, std::string_view title) {
  MapDrawing drawing(grid, title);
  for (int index = 0; index < grid.layout().size(); ++index)
    drawing.draw_terrain(grid.layout().cell_at(index));
  drawing.draw_shapes();
  drawing.draw_marks(marks);
  drawing.draw_labels(marks);
  drawing.draw_legend(marks);
  return drawing.canvas().png();
}

}  // namespace peril
