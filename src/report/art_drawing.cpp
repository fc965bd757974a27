#include "report/art_drawing.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "report/colour.h"
#include "report/strips.h"

namespace peril {
namespace {

constexpr int kChannels = 4;  // red, green, blue and alpha
constexpr double kOpaque = 255;
constexpr std::int64_t kMaxPicturePixels = 100'000'000;
// A picture that is drawn smaller is averaged over up to this many samples along each axis.
constexpr double kMaxSamplesAcross = 4;

// Returns the picture's channels row by row, or nothing if it is damaged or too large.
std::vector<std::uint8_t> decoded(const Art::Picture& picture) {
  const std::int64_t count = std::int64_t{picture.width} * picture.height;
  if (count > kMaxPicturePixels) return {};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(picture.bytes.data());
  int width = 0;
  int height = 0;
  using Buffer = std::unique_ptr<std::uint8_t, void (*)(void*)>;
  const Buffer buffer =
      picture.type == "image/webp"
          ? Buffer(WebPDecodeRGBA(bytes, picture.bytes.size(), &width, &height), WebPFree)
          : Buffer(stbi_load_from_memory(bytes, static_cast<int>(picture.bytes.size()), &width,
                                         &height, nullptr, kChannels),
                   stbi_image_free);
  if (!buffer || width != picture.width || height != picture.height) return {};
  std::vector<std::uint8_t> channels(buffer.get(), buffer.get() + count * kChannels);
  const std::string& key = picture.transparent_colour;
  for (std::size_t i = 0; !key.empty() && i < channels.size(); i += kChannels) {
    if (key.ends_with(Colour{channels[i], channels[i + 1], channels[i + 2]}.css().substr(1)))
      channels[i + 3] = 0;
  }
  return channels;
}

// Where a stamp lies on the canvas: its corner, and the steps for one of its own pixels.
struct Placement {
  Point corner;
  Point across;
  Point down;

  double determinant() const { return across.x * down.y - across.y * down.x; }
  Point to_stamp(double x, double y) const {
    return {((x - corner.x) * down.y - (y - corner.y) * down.x) / determinant(),
            ((y - corner.y) * across.x - (x - corner.x) * across.y) / determinant()};
  }
};

// Returns the first pixel that a stamp covers along one axis, and the one after its last.
std::array<int, 2> pixels_covered(double corner, double across, double down, int limit) {
  const auto clamped = [&](double at) { return rounded(std::clamp(at, 0.0, 1.0 * limit)); };
  return {clamped(std::floor(corner + std::min(0.0, across) + std::min(0.0, down))),
          clamped(std::ceil(corner + std::max(0.0, across) + std::max(0.0, down)))};
}

void paint_stamp(const Art::Stamp& stamp, const Art::Picture& picture,
                 const std::vector<std::uint8_t>& channels, const Placement& place,
                 Canvas& canvas) {
  if (!std::isnormal(place.determinant()) || !std::isfinite(place.corner.x + place.corner.y))
    return;
  const auto [left, top, width, height] = stamp.source_rect;
  const auto [x_from, x_to] =
      pixels_covered(place.corner.x, place.across.x * width, place.down.x * height, canvas.width());
  const auto [y_from, y_to] = pixels_covered(place.corner.y, place.across.y * width,
                                             place.down.y * height, canvas.height());
  const int side =
      rounded(std::clamp(1 / std::sqrt(std::abs(place.determinant())), 1.0, kMaxSamplesAcross));
  for (int y = y_from; y < y_to; ++y) {
    for (int x = x_from; x < x_to; ++x) {
      Colour mean;
      double cover = 0;
      for (int sample = 0; sample < side * side; ++sample) {
        const int row = sample / side;
        const Point at = place.to_stamp(x + (sample % side + 0.5) / side, y + (row + 0.5) / side);
        const Point source{left + at.x, top + at.y};
        if (at.x < 0 || at.y < 0 || at.x >= width || at.y >= height || source.x < 0 ||
            source.y < 0 || source.x >= picture.width || source.y >= picture.height)
          continue;
        const std::uint8_t* pixel =
            &channels[kChannels * (static_cast<std::size_t>(source.y) * picture.width +
                                   static_cast<std::size_t>(source.x))];
        const double alpha = pixel[3] / kOpaque;
        cover += alpha;
        if (alpha > 0) mean = blended(mean, {pixel[0], pixel[1], pixel[2]}, alpha / cover);
      }
      if (cover > 0) canvas.fill({x, y, 1, 1}, mean, stamp.opacity * cover / (side * side));
    }
  }
}

}  // namespace

std::optional<PaintedArt> paint_art(const Art& art, const Units& units, const GridLayout& layout,
                                    Warnings& warnings) {
  if (art.placed().empty()) return std::nullopt;
  const Rect level = Strips(layout).level_area(0);
  PaintedArt painted{Canvas(level.width, level.height), art.is_whole()};
  painted.canvas.fill({0, 0, level.width, level.height}, kFloorColour);

  std::vector<std::vector<std::uint8_t>> pictures;
  for (const Art::Picture& picture : art.pictures()) {
    if (!pictures.emplace_back(decoded(picture)).empty()) continue;
    painted.is_whole = false;
    warnings.push_back(fmt::format(
        "a picture of {} by {} pixels is damaged or too large, so the PNGs are drawn without it",
        picture.width, picture.height));
  }
  const Point low = units.outside(layout.origin());
  const Point high = units.outside(Vec{layout.columns.end(), layout.rows.end()});
  const Point scale{level.width / (high.x - low.x), level.height / (high.y - low.y)};
  for (const auto& [number, at] : art.placed()) {
    const Art::Stamp& stamp = art.stamps()[number];
    const std::array<double, 4>& axes = stamp.transform;
    if (pictures[stamp.picture].empty()) continue;
    paint_stamp(stamp, art.pictures()[stamp.picture], pictures[stamp.picture],
                {{(at.x - low.x) * scale.x, (at.y - low.y) * scale.y},
                 {axes[0] * scale.x, axes[1] * scale.y},
                 {axes[2] * scale.x, axes[3] * scale.y}},
                painted.canvas);
  }
  return painted;
}

}  // namespace peril
