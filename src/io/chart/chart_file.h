#pragma once

#include <string>

#include "brain/chart.h"
#include "io/json/value.h"
#include "io/level/places.h"

namespace peril {

// A chart as one enemy uses it.
struct ChartUse {
  Value brain;   // Its name, where the user wrote it.
  Value params;  // Over the chart's defaults.
};

struct LoadedChart {
  Chart chart;
  Value body;  // The chart's defaults for the body, with parameters filled in.
};

LoadedChart read_chart(const Value& file, const ChartUse& use, const Places& places, Words& words);

}  // namespace peril
