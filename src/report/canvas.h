#pragma once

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

  bool overlaps(const Rect& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
};

struct Dot {
  double x = 0;
  double y = 0;
};

// A picture being drawn. What falls outside it is dropped.
class Canvas {
 public:
  // A regular polygon.
  struct Shape {
    int corners = 0;
    double turn = 0;  // Of its first corner from straight up, in whole turns.
  };

  Canvas(int width, int height);

  int width() const { return width_; }

  // `cover` below 1 lets what is there show through.
  void fill(Rect area, Colour colour, double cover = 1);
  // Diagonal lines that join up from one area to the next.
  void hatch(Rect area, Colour colour);
  void outline(Rect area, Colour colour);
  void disc(double x, double y, double radius, Colour colour);
  void polygon(Dot centre, double radius, Shape shape, Colour colour);
  void line(Dot from, Dot to, Colour colour);

  // UTF-8 text from its left end on its baseline. Returns where it ends.
  int text(int x, int baseline, std::string_view text, int size, Colour colour);
  static int text_width(std::string_view text, int size);

  std::string png() const;

 private:
  void paint(int x, int y, Colour colour, double cover = 1);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace peril
