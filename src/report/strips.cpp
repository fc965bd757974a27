#include "report/strips.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/geometry.h"

namespace peril {
namespace {

// These sizes are in pixels of the picture.
constexpr int kMapWidth = 900;
constexpr int kMapHeight = 760;
constexpr int kLargestCell = 48;
constexpr int kLegibleCell = 10;  // A level is cut if its cells would be smaller than this.
constexpr int kCellInStrips = 14;
constexpr int kThickestStack = 2400;  // All the strips together.
constexpr int kStripGap = 12;
constexpr int kCaptionHeight = 18;
constexpr int kCaptionWidth = 130;

// A level that is nearer to a square than this is easier to read in one piece, however small.
constexpr double kLeastElongation = 2.5;

int divided_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

Cell cell_of_width(double width, double shape) {
  return {std::max(1, rounded(width)), std::max(1, rounded(width * shape))};
}

}  // namespace

Strips::Strips(const GridLayout& layout, Cell corner)
    : cells_{layout.width(), layout.height()},
      cell_shape_(static_cast<double>(layout.cell_size().y) / layout.cell_size().x),
      corner_(corner),
      cell_size_(
          cell_of_width(std::min({1.0 * kMapWidth / cells_.x, kMapHeight / (cells_.y * cell_shape_),
                                  1.0 * kLargestCell}),
                        cell_shape_)),
      is_upright_(cells_.y * cell_shape_ > cells_.x),
      cells_each_(length()) {
  const double aspect = cells_.x / (cells_.y * cell_shape_);
  if (cell_size_.x < kLegibleCell && std::max(aspect, 1 / aspect) >= kLeastElongation) cut();
}

// Takes the largest cells at which the strips together are not too thick.
void Strips::cut() {
  for (int width = kCellInStrips; width > cell_size_.x; --width) {
    const Cell size = cell_of_width(width, cell_shape_);
    const int most_each = std::max(1, is_upright_ ? kMapHeight / size.y : kMapWidth / size.x);
    const int count = divided_up(length(), most_each);
    const int thickness = is_upright_ ? std::max(kCaptionWidth, cells_.x * size.x)
                                      : cells_.y * size.y + kCaptionHeight;
    if (count * (thickness + kStripGap) > kThickestStack) continue;
    cell_size_ = size;
    cells_each_ = divided_up(length(), count);
    count_ = count;
    return;
  }
}

Rect Strips::bounds() const {
  const Rect first = area_of(0);
  const Rect last = area_of(count_ - 1);
  const int right = std::max(first.x + first.width, last.x + std::max(last.width, kCaptionWidth));
  const int bottom = std::max(first.y + first.height, last.y + last.height);
  return {corner_.x, corner_.y, right - corner_.x, bottom - corner_.y};
}

int Strips::strip_of(Cell cell) const {
  return std::clamp((is_upright_ ? cell.y : cell.x) / cells_each_, 0, count_ - 1);
}

Rect Strips::area_of(int strip) const {
  const int cells = std::min(cells_each_, length() - strip * cells_each_);
  Rect area{corner_.x, corner_.y + (count_ > 1 ? kCaptionHeight : 0),
            (is_upright_ ? cells_.x : cells) * cell_size_.x,
            (is_upright_ ? cells : cells_.y) * cell_size_.y};
  if (is_upright_) {
    area.x += strip * (std::max(area.width, kCaptionWidth) + kStripGap);
  } else {
    area.y += strip * (area.height + kStripGap + kCaptionHeight);
  }
  return area;
}

Rect Strips::level_area(int strip) const {
  const Rect area = area_of(strip);
  const int skipped = strip * cells_each_;
  return {area.x - (is_upright_ ? 0 : skipped * cell_size_.x),
          area.y - (is_upright_ ? skipped * cell_size_.y : 0), cells_.x * cell_size_.x,
          cells_.y * cell_size_.y};
}

std::string Strips::caption(int strip) const {
  if (count_ == 1) return {};
  return fmt::format("{} {} to {}", is_upright_ ? "rows" : "columns", strip * cells_each_,
                     std::min(length(), (strip + 1) * cells_each_) - 1);
}

}  // namespace peril
