#pragma once

#include <string_view>
#include <vector>

#include "collision/grid.h"
#include "report/canvas.h"
#include "report/marks.h"
#include "report/strips.h"

namespace peril {

constexpr int kPictureMargin = 20;  // pixels
constexpr int kSwatch = 16;         // pixels
constexpr int kTextSize = 14;       // pixels

// A door is solid too, but is drawn as a prop.
inline bool is_wall(const Grid& grid, Cell cell) {
  return grid.fills(cell, kSolid) && !grid.is(cell, kDoor | kPit);
}

// Draws the parts common to all pictures of a level: the title, terrain, marks and legend.
class MapDrawing {
 public:
  // `space_below` pixels are kept free between the map and the legend. `grid` must outlive this.
  MapDrawing(const Grid& grid, std::string_view title, int space_below = 0);

  Canvas& canvas() { return canvas_; }
  int bottom() const { return strips_.bounds().y + strips_.bounds().height; }
  Rect area_of(Cell cell) const;

  // Call this before any cell is drawn. `art` shows the level in one piece, at the map's scale.
  void draw_art(const Canvas& art);
  // A wall fills its cell. Other terrain is thin strokes, which leave the cell's colour to be read.
  void draw_terrain(Cell cell, double wall_opacity = 1);
  // Call this once all cells are drawn.
  void draw_shapes();
  void draw_marks(const std::vector<Mark>& marks);
  // Skips any label that would overlap another. Earlier marks have priority.
  void draw_labels(const std::vector<Mark>& marks);

  // Returns the entry's swatch, for the caller to fill.
  Rect add_to_legend(std::string_view text);
  // Adds an entry for each kind of terrain and mark that the level has.
  void draw_legend(const std::vector<Mark>& marks);

 private:
  // These convert level coordinates to the picture's, clamped to the level's edge. A line or a box
  // may cross from one strip to the next, so it is drawn once for each.
  Point to_canvas(Vec point) const;
  Point to_canvas(Vec point, int strip) const;
  Rect to_canvas(const Box& box, int strip) const;
  // Calls `draw` with each strip's number, while the canvas is clipped to that strip.
  template <class Draw>
  void in_each_strip(const Draw& draw);
  void draw_terrain(Rect area, Terrain terrain);
  void draw_area(Mark::Kind kind, Rect area);
  void draw_icon(Mark::Kind kind, Point at);

  const Grid* grid_;
  Strips strips_;
  Rect next_swatch_;
  Canvas canvas_;
};

// Returns a PNG of the terrain and the labelled marks.
std::string draw_map(const Grid& grid, const std::vector<Mark>& marks, std::string_view title);

}  // namespace peril
