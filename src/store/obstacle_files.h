#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "files/files.h"
#include "sim/scenario.h"

namespace peril {

// The tries at obstacles are stored as these CSV tables.
constexpr std::array<std::string_view, 3> kObstacleTables{"tries", "harm", "flights"};
using TablePath = std::function<Path(std::string_view table)>;

void write_obstacle_counts(const ObstacleCounts& counts, const Scenario& scenario,
                           const TablePath& path_of);
ObstacleCounts read_obstacle_counts(const Scenario& scenario, const TablePath& path_of);

}  // namespace peril
