#include "io/log/bins.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "core/limits.h"
#include "core/text.h"
#include "io/log/extent.h"

namespace peril {
namespace {

constexpr double kStandInCellPixels = 32;
constexpr double kFarthestCell = 1e9;
// However narrow the bulk is, it counts as this many cells wide.
constexpr double kLeastSpanCells = 16;
// With more of the positions off the background, the scale or the offset is likely wrong.
constexpr double kMostShareOff = 0.05;

bool holds(const CellRange& range, Cell cell) {
  return cell.x >= range.first.x && cell.x <= range.last.x && cell.y >= range.first.y &&
         cell.y <= range.last.y;
}

template <class Rows>
auto& row_of(std::int32_t& place, Rows& rows) {
  if (place < 0) {
    place = static_cast<std::int32_t>(rows.size());
    rows.emplace_back();
  }
  return rows[place];
}

[[noreturn]] void refuse_spread(double cell_size) {
  throw InputError(
      fmt::format("with cells of {}, the positions spread past the limit of {} by {} cells; give a "
                  "larger --cell-size",
                  cell_size, limits::kCellsPerSide, limits::kCellsPerSide));
}

}  // namespace

inline Cell Bins::cell_of(Point pixels) const {
  const auto along = [&](double value) {
    const double cells = std::clamp(value / cell_size_, -kFarthestCell, kFarthestCell);
    const auto toward_zero = static_cast<int>(cells);
    return toward_zero - (toward_zero > cells ? 1 : 0);
  };
  return {along(pixels.x), along(pixels.y)};
}

int Bins::bin_of(const Origin& origin) {
  const Cell cell = cell_of(in_pixels(origin.logged));
  int& bin = recent_[static_cast<unsigned>(cell.y) % kRecentSide * kRecentSide +
                     static_cast<unsigned>(cell.x) % kRecentSide];
  if (bin < 0 || bins_[bin].cell != cell) bin = look_up(cell, origin);
  ++bins_[bin].positions;
  return bin;
}

int Bins::look_up(Cell cell, const Origin& origin) {
  const std::uint64_t key =
      std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
  const auto [entry, is_new] = numbers_.try_emplace(key, static_cast<int>(bins_.size()));
  if (is_new) {
    if (std::ssize(bins_) > squared(limits::kCellsPerSide)) refuse_spread(cell_size_);
    bins_.push_back({.cell = cell, .first = origin});
  }

  return entry->second;
}

int Bins::add_death(const Origin& origin, int group) {
  const int bin = bin_of(origin);
  ++row_of(bins_[bin].death_row, deaths_)[group];
  return bin;
}

void Bins::add_time(const Origin& origin, int group, std::int64_t ticks) {
  const int bin = bin_of(origin);
  row_of(bins_[bin].exposure_row, exposure_)[group] += ticks;
}

CellRange Bins::extent(const std::optional<Bounds>& background) const {
  std::vector<Point> points;
  points.reserve(bins_.size());
  // Each cell counts once, so that a crowd in one place does not make strays of the rest.
  for (const Bin& bin : bins_) points.push_back({1.0 * bin.cell.x, 1.0 * bin.cell.y});
  const Bounds bounds = bounds_without_strays(std::move(points), kLeastSpanCells);
  CellRange range{{rounded(bounds.low.x), rounded(bounds.low.y)},
                  {rounded(bounds.high.x), rounded(bounds.high.y)}};
  if (background) {
    const Cell first = cell_of(background->low);
    const Cell last = cell_of({std::nextafter(background->high.x, -HUGE_VAL),
                               std::nextafter(background->high.y, -HUGE_VAL)});
    range = {{std::min(range.first.x, first.x), std::min(range.first.y, first.y)},
             {std::max(range.last.x, last.x), std::max(range.last.y, last.y)}};
  }
  if (std::max(range.last.x - range.first.x, range.last.y - range.first.y) >= limits::kCellsPerSide)
    refuse_spread(cell_size_);
  return range;
}

void Bins::count_into(Logs& logs, const std::vector<int>& cells) {
  Heat& heat = logs.heat;
  const int size = heat.frame.size();
  const bool has_killers =
      std::ranges::any_of(bins_, [](const Bin& bin) { return bin.killers > 0; });
  heat.player_deaths.resize(size);
  heat.killer_positions.resize(has_killers ? size : 0);
  heat.exposed_ticks.resize(exposure_.empty() ? 0 : size);
  heat.tick_rate = exposure_.empty() ? 0 : kTickRate;
  std::vector<std::int32_t> death_rows(size, -1);
  std::vector<std::int32_t> exposure_rows(size, -1);
  const auto total = [](const auto& row) {
    return std::accumulate(row.begin(), row.end(), std::int64_t{0});
  };
  for (std::size_t number = 0; number < bins_.size(); ++number) {
    const Bin& bin = bins_[number];
    const int cell = cells[number];
    if (cell < 0) continue;
    death_rows[cell] = bin.death_row;
    exposure_rows[cell] = bin.exposure_row;
    if (bin.death_row >= 0) heat.player_deaths[cell] = total(deaths_[bin.death_row]);
    if (bin.exposure_row >= 0) heat.exposed_ticks[cell] = total(exposure_[bin.exposure_row]);
    if (has_killers) heat.killer_positions[cell] = bin.killers;
  }
  heat.player_ticks = heat.exposed_ticks;
  logs.strata.deaths = {std::move(death_rows), std::move(deaths_)};
  logs.strata.exposure = {std::move(exposure_rows), std::move(exposure_)};
}

std::vector<int> Bins::lay_out(const std::optional<Bounds>& background,
                               const std::vector<std::string>& texts, Logs& logs) {
  numbers_ = {};
  const CellRange range = extent(background);
  Heat& heat = logs.heat;
  heat.frame = {Ruler(0, kStandInCellPixels, range.last.x - range.first.x + 1),
                Ruler(0, kStandInCellPixels, range.last.y - range.first.y + 1)};
  const double scale = cell_size_ / kStandInCellPixels;
  heat.units = {{range.first.x * cell_size_, range.first.y * cell_size_}, {scale, scale}};

  std::vector<int> cells;
  const Bin* first_stray = nullptr;
  std::int64_t strays = 0;
  double all = 0;
  double off = 0;
  for (const Bin& bin : bins_) {
    const bool is_kept = holds(range, bin.cell);
    cells.push_back(
        is_kept ? heat.frame.index({bin.cell.x - range.first.x, bin.cell.y - range.first.y}) : -1);
    if (!is_kept && !first_stray) first_stray = &bin;
    strays += is_kept ? 0 : bin.positions;
    all += static_cast<double>(bin.positions);
    if (background && !holds({cell_of(background->low), cell_of(background->high)}, bin.cell))
      off += static_cast<double>(bin.positions);
  }
  if (first_stray) {
    const Origin& origin = first_stray->first;
    logs.warnings.push_back(fmt::format(
        "{}: skipped {} far from all the others, first on line {}: ({}, {})", texts[origin.text],
        counted(strays, "position"), origin.line, origin.logged.x, origin.logged.y));
  }
  if (off > kMostShareOff * all) {
    logs.warnings.push_back(fmt::format(
        "{:.0f}% of the positions lie off the background; check --scale, --offset and --y-up",
        100 * off / all));
  }
  count_into(logs, cells);
  return cells;
}

}  // namespace peril
