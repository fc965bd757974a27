#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "heat/heat.h"
#include "level/cover.h"
#include "logs/scan.h"

namespace peril {

// A number on the command line must be within these.
constexpr double kSmallestNumber = 1e-9;
constexpr double kLargestNumber = 1e12;

// The flags that say how to read an outside log.
class LogFlags {
 public:
  // With `has_positions`, it also declares the columns of a log of positions.
  void declare(Flags& flags, bool has_positions);

  LogOptions options() const;
  // Maps the log's coordinates to pixels. `background` is the level or the picture, if any.
  Units to_pixels(const std::optional<Bounds>& background) const;

 private:
  LogOptions options_;
  std::vector<std::string> where_;
  std::string kill_columns_;
  std::string position_columns_;
  std::string scale_;
  std::string offset_;
  std::string decimal_;
  bool y_up_ = false;
};

inline Bounds bounds_of(const GridLayout& layout) {
  return {Units().outside(layout.origin()),
          Units().outside(Vec{layout.columns.end(), layout.rows.end()})};
}

}  // namespace peril
