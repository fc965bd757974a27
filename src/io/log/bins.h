#pragma once

#include <deque>
#include <unordered_map>

#include "io/log/logs.h"

namespace peril {

// Counts positions in square cells, before it is known how far they spread.
class Bins {
 public:
  // Exposure is kept in thousandths of a second.
  static constexpr int kTickRate = 1000;

  // Where a position was read.
  struct Origin {
    int text = 0;
    std::int64_t line = 0;
    Point logged;
  };

  Bins(const Units& to_pixels, double cell_size) : to_pixels_(to_pixels), cell_size_(cell_size) {}

  // Returns the bin's number.
  int add_death(const Origin& origin, int group);
  void add_killer(const Origin& origin) { ++bins_[bin_of(origin)].killers; }
  void add_time(const Origin& origin, int group, std::int64_t ticks);

  Point in_pixels(Point logged) const {
    return {to_pixels_.origin.x + to_pixels_.scale.x * logged.x,
            to_pixels_.origin.y + to_pixels_.scale.y * logged.y};
  }
  bool has_deaths() const { return !deaths_.empty(); }

  // Fills in the heat and the strata, and warns of strays. Returns each bin's cell, or -1 for a
  // stray.
  std::vector<int> lay_out(const std::optional<Bounds>& background,
                           const std::vector<std::string>& texts, Logs& logs);

 private:
  struct Bin {
    Cell cell;
    std::int32_t death_row = -1;
    std::int32_t exposure_row = -1;
    std::int64_t killers = 0;
    std::int64_t positions = 0;
    Origin first;
  };

  int bin_of(const Origin& origin);
  int look_up(Cell cell, const Origin& origin);
  Cell cell_of(Point pixels) const;
  CellRange extent(const std::optional<Bounds>& background) const;
  void count_into(Logs& logs, const std::vector<int>& cells);

  Units to_pixels_;
  double cell_size_;
  std::unordered_map<std::uint64_t, int> numbers_;
  // The last bin seen for each cell of a square that repeats. Most maps fit in it, and need no
  // look-up.
  static constexpr unsigned kRecentSide = 256;
  std::vector<int> recent_ = std::vector<int>(std::size_t{kRecentSide} * kRecentSide, -1);
  std::vector<Bin> bins_;
  std::deque<std::array<std::uint32_t, kGroups>> deaths_;
  std::deque<std::array<std::int64_t, kGroups>> exposure_;
};

}  // namespace peril
