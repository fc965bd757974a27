#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "core/geometry.h"

namespace peril {

// Episode n belongs to group n % kGroups. The groups are independent of one another, so their
// spread gives an interval for any set of cells, however the deaths within an episode are linked.
constexpr int kGroups = 32;

// How many of a run's episodes belong to the group.
constexpr std::int64_t group_size(int group, std::int64_t episodes) {
  return (episodes + kGroups - 1 - group) / kGroups;
}

// The second of an episode at which each period begins.
constexpr std::array kPeriodStarts{0, 2, 5, 10, 20, 40, 80, 160};
constexpr int kPeriods = static_cast<int>(kPeriodStarts.size());

int period_of(Tick tick, int tick_rate);

// A sparse table with a row of counts for each cell. Only cells that have counts use memory.
template <class Count, int Columns>
class CellRows {
 public:
  using Row = std::array<Count, Columns>;

  CellRows() = default;
  explicit CellRows(int cells) : row_of_cell_(cells, kNone) {}
  // `row_of_cell` gives the index of each cell's row, or -1.
  CellRows(std::vector<std::int32_t> row_of_cell, std::deque<Row> rows)
      : row_of_cell_(std::move(row_of_cell)), rows_(std::move(rows)) {}

  int cells() const { return static_cast<int>(row_of_cell_.size()); }
  bool has(int cell) const { return row_of_cell_[cell] != kNone; }

  const Row& operator[](int cell) const {
    static constexpr Row kZeros{};
    return has(cell) ? rows_[row_of_cell_[cell]] : kZeros;
  }

  Row& mutable_row(int cell) {
    if (!has(cell)) {
      row_of_cell_[cell] = static_cast<std::int32_t>(rows_.size());
      rows_.emplace_back();
    }
    return rows_[row_of_cell_[cell]];
  }

  void merge(const CellRows& other) {
    for (int cell = 0; cell < cells(); ++cell) {
      if (!other.has(cell)) continue;
      Row& row = mutable_row(cell);
      for (int column = 0; column < Columns; ++column) row[column] += other[cell][column];
    }
  }

  friend bool operator==(const CellRows& a, const CellRows& b) {
    bool same = a.cells() == b.cells();
    for (int cell = 0; same && cell < a.cells(); ++cell) same = a[cell] == b[cell];
    return same;
  }

 private:
  static constexpr std::int32_t kNone = -1;

  std::vector<std::int32_t> row_of_cell_;
  std::deque<Row> rows_;
};

// The player's time in one cell. It lasts until the next stay begins.
struct Stay {
  int cell = 0;  // During grace this holds ~cell, which is negative.
  Tick first = 0;
};

// The player's harm and exposed ticks for each cell, split by episode group and by period.
struct GroupedCounts {
  GroupedCounts() = default;
  GroupedCounts(int cells, std::size_t personas);

  // `end` is the episode's last tick.
  void add(std::span<const Stay> stays, Tick end, int group, int persona, int tick_rate);
  void merge(const GroupedCounts& other);

  CellRows<std::uint32_t, kGroups> deaths;
  CellRows<std::int64_t, kGroups> damage;
  CellRows<std::uint32_t, kGroups> sightings;
  CellRows<std::int64_t, kGroups> exposure;
  // The exposure by period, for each persona. A bot without personas has one table.
  std::vector<CellRows<std::int64_t, kPeriods>> periods;

  friend bool operator==(const GroupedCounts&, const GroupedCounts&) = default;
};

}  // namespace peril
