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
};

// A picture being drawn. What falls outside it is dropped.
class Canvas {
 public:
  Canvas(int width, int height);

  void fill(Rect area, Colour colour);
  // Diagonal lines that join up from one area to the next.
  void hatch(Rect area, Colour colour);
  void outline(Rect area, Colour colour);
  void disc(double x, double y, double radius, Colour colour);

  // ASCII text from its left end on its baseline. Returns where it ends.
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
