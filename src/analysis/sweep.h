#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/metrics.h"
#include "core/error.h"

namespace peril {

// A number with any unit after it: "2.5 tiles/s".
struct Numeral {
  double number = 0;
  std::string unit;

  static std::optional<Numeral> in(std::string_view text);
  std::string text() const;
};

// One setting, and the values that it takes.
struct Axis {
  std::string path;
  std::vector<std::string> values;

  // None unless all are numbers in one unit.
  std::optional<std::vector<Numeral>> numerals() const;
};

// The same episodes, played at every combination of some settings.
struct Sweep {
  struct Point {
    Outline outline;
    Moments moments;
    std::uint64_t digest = 0;

    std::vector<Metric> metrics() const { return metrics_of(outline, moments); }
  };

  std::string scenario;
  std::uint64_t seed = 1;
  std::vector<Axis> axes;
  std::vector<Point> points;  // The last axis runs fastest.
  Warnings warnings;

  std::size_t size() const { return stride(0) * axes.front().values.size(); }
  // How many points lie from one of an axis's values to the next.
  std::size_t stride(std::size_t axis) const;
  std::size_t place_on(std::size_t axis, std::size_t point) const {
    return point / stride(axis) % axes[axis].values.size();
  }
  const std::string& value_on(std::size_t axis, std::size_t point) const {
    return axes[axis].values[place_on(axis, point)];
  }
  // `PATH=VALUE`, for each axis.
  std::vector<std::string> settings_at(std::size_t point) const;
  // Whether every episode plays alike at all of that axis's values.
  bool is_idle(std::size_t axis) const;
};

}  // namespace peril
