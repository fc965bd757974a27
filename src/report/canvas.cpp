#include "report/canvas.h"

#include <stb_image_write.h>
#include <stb_truetype.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <numbers>

#include "core/assert.h"
#include "core/embedded.h"
#include "core/geometry.h"

namespace peril {

EmbeddedFiles picture_font();

namespace {

constexpr int kHatchSpacing = 6;  // pixels
// PNG's "Up" filter suits maps of flat cells, and forcing it saves trying all five on each row.
constexpr int kPngUpFilter = 2;
constexpr double kLineRadius = 0.7;  // pixels

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo loaded = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info,
                   reinterpret_cast<const unsigned char*>(picture_font().front().bytes.data()), 0);
    return info;
  }();
  return loaded;
}

float scale_for(int size) {
  return stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size));
}

std::vector<int> codepoints_of(std::string_view text) {
  std::vector<int> codepoints;
  for (const char part : text) {
    const auto byte = static_cast<std::uint8_t>(part);
    const int ones = std::countl_one(byte);
    const int bits = byte & (0x7F >> ones);
    if (ones == 1 && !codepoints.empty()) {
      codepoints.back() = (codepoints.back() & 0x7FFF) << 6 | bits;
    } else {
      codepoints.push_back(bits);
    }
  }
  return codepoints;
}

float advance_of(int codepoint, int size) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font(), codepoint, &advance, nullptr);
  return static_cast<float>(advance) * scale_for(size);
}

}  // namespace

Canvas::Canvas(int width, int height)
    : width_(width),
      height_(height),
      clip_{0, 0, width, height},
      pixels_(static_cast<std::size_t>(width) * height, kWhite) {}

void Canvas::set_clip(Rect area) { clip_ = area.within({0, 0, width_, height_}); }

void Canvas::blend_pixel(int x, int y, Colour colour, double alpha) {
  if (!clip_.overlaps({x, y, 1, 1})) return;
  Colour& pixel = pixels_[y * width_ + x];
  pixel = alpha >= 1 ? colour : blended(pixel, colour, alpha);
}

void Canvas::fill(Rect area, Colour colour, double alpha) {
  area = area.within(clip_);
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) blend_pixel(x, y, colour, alpha);
  }
}

void Canvas::paste(const Canvas& source, int x, int y) {
  const Rect area = Rect{x, y, source.width_, source.height_}.within(clip_);
  for (int row = area.y; row < area.y + area.height; ++row) {
    for (int column = area.x; column < area.x + area.width; ++column)
      pixels_[row * width_ + column] = source.pixels_[(row - y) * source.width_ + column - x];
  }
}

void Canvas::hatch(Rect area, Colour colour) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if ((x + y) % kHatchSpacing == 0) blend_pixel(x, y, colour);
    }
  }
}

void Canvas::outline(Rect area, Colour colour) {
  fill({area.x - 1, area.y - 1, area.width + 2, 1}, colour);
  fill({area.x - 1, area.y + area.height, area.width + 2, 1}, colour);
  fill({area.x - 1, area.y, 1, area.height}, colour);
  fill({area.x + area.width, area.y, 1, area.height}, colour);
}

void Canvas::disc(Point centre, double radius, Colour colour) {
  for (int y = rounded(centre.y - radius) - 1; y <= rounded(centre.y + radius); ++y) {
    for (int x = rounded(centre.x - radius) - 1; x <= rounded(centre.x + radius); ++x) {
      const double alpha = radius + 0.5 - std::hypot(x + 0.5 - centre.x, y + 0.5 - centre.y);
      if (alpha > 0) blend_pixel(x, y, colour, alpha);
    }
  }
}

void Canvas::polygon(Point centre, double radius, RegularPolygon shape, Colour colour) {
  PERIL_ASSERT(shape.corners >= 3);
  const double step = 2 * std::numbers::pi / shape.corners;
  const double apothem = radius * std::cos(step / 2);
  std::vector<Point> normals;
  for (int side = 0; side < shape.corners; ++side) {
    const double angle = (side + 0.5) * step + shape.rotation * 2 * std::numbers::pi;
    normals.push_back({std::sin(angle), -std::cos(angle)});
  }
  for (int y = rounded(centre.y - radius) - 1; y <= rounded(centre.y + radius); ++y) {
    for (int x = rounded(centre.x - radius) - 1; x <= rounded(centre.x + radius); ++x) {
      double farthest = 0;  // The largest distance from the centre along a side's normal.
      for (const Point normal : normals)
        farthest =
            std::max(farthest, (x + 0.5 - centre.x) * normal.x + (y + 0.5 - centre.y) * normal.y);
      const double alpha = apothem + 0.5 - farthest;
      if (alpha > 0) blend_pixel(x, y, colour, alpha);
    }
  }
}

void Canvas::fill_polygon(const std::vector<Point>& corners, Colour colour, double alpha) {
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
  std::vector<double> crossings;
  for (int y = rounded(top.y); y < rounded(bottom.y); ++y) {
    crossings.clear();
    Point from = corners.back();
    for (const Point to : corners) {
      if ((from.y > y + 0.5) != (to.y > y + 0.5))
        crossings.push_back(from.x + (y + 0.5 - from.y) * (to.x - from.x) / (to.y - from.y));
      from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 1; i < crossings.size(); i += 2)
      fill({rounded(crossings[i - 1]), y, rounded(crossings[i]) - rounded(crossings[i - 1]), 1},
           colour, alpha);
  }
}

void Canvas::line(Point from, Point to, Colour colour) {
  const int steps = 1 + rounded(std::hypot(to.x - from.x, to.y - from.y));
  for (int i = 0; i <= steps; ++i) {
    disc({from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps}, kLineRadius,
         colour);
  }
}

int Canvas::text(int x, int baseline, std::string_view text, int size, Colour colour) {
  auto pen_x = static_cast<float>(x);
  for (const int codepoint : codepoints_of(text)) {
    Rect glyph;
    const float whole = std::floor(pen_x);
    unsigned char* alpha = stbtt_GetCodepointBitmapSubpixel(
        &font(), scale_for(size), scale_for(size), pen_x - whole, 0, codepoint, &glyph.width,
        &glyph.height, &glyph.x, &glyph.y);
    for (int i = 0; i < glyph.width * glyph.height; ++i) {
      blend_pixel(rounded(whole) + glyph.x + i % glyph.width, baseline + glyph.y + i / glyph.width,
                  colour, alpha[i] / 255.0);
    }
    stbtt_FreeBitmap(alpha, nullptr);
    pen_x += advance_of(codepoint, size);
  }
  return rounded(pen_x);
}

int Canvas::text_width(std::string_view text, int size) {
  float width = 0;
  for (const int codepoint : codepoints_of(text)) width += advance_of(codepoint, size);
  return rounded(width);
}

std::string Canvas::png() const {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_force_png_filter = kPngUpFilter;
  if (stbi_write_png_to_func(append, &bytes, width_, height_, sizeof(Colour), pixels_.data(), 0) ==
      0)
    throw std::bad_alloc();
  return bytes;
}

}  // namespace peril
