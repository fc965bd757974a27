#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "report/colour.h"

namespace peril {

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  Point centre() const { return {x + width / 2.0, y + height / 2.0}; }
  bool overlaps(const Rect& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
  // Returns the part that lies inside `other`, which may be empty.
  Rect within(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::max(0, std::min(x + width, other.x + other.width) - left),
            std::max(0, std::min(y + height, other.y + other.height) - top)};
  }
};

// An RGB image to draw on. Drawing is clipped to its bounds.
class Canvas {
 public:
  struct RegularPolygon {
    int corners = 0;
    double rotation = 0;  // turns, clockwise from a corner that points straight up
  };

  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }

  // Confines all later drawing to the area, until clear_clip().
  void set_clip(Rect area);
  void clear_clip() { set_clip({0, 0, width_, height_}); }

  void fill(Rect area, Colour colour, double alpha = 1);
  // Copies all of another canvas, with its top left corner at (x, y).
  void paste(const Canvas& source, int x, int y);
  // Draws diagonal lines, which join up across neighbouring areas.
  void hatch(Rect area, Colour colour);
  void outline(Rect area, Colour colour);
  void disc(Point centre, double radius, Colour colour);
  void polygon(Point centre, double radius, RegularPolygon shape, Colour colour);
  // Fills any polygon, by the even-odd rule.
  void fill_polygon(const std::vector<Point>& corners, Colour colour, double alpha = 1);
  void line(Point from, Point to, Colour colour);

  // Draws UTF-8 text that starts at `x`, and returns the x at which it ends.
  int text(int x, int baseline, std::string_view text, int size, Colour colour);
  static int text_width(std::string_view text, int size);

  std::string png() const;

 private:
  void blend_pixel(int x, int y, Colour colour, double alpha = 1);

  int width_;
  int height_;
  Rect clip_;
  std::vector<Colour> pixels_;
};

}  // namespace peril
