#pragma once

#include <map>
#include <string>

#include "io/chart/library.h"
#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// Makes a scenario's breeds, one for each different pairing of a chart and its settings.
class Breeder {
 public:
  Breeder(const ChartLibrary& charts, const Places& places, Scenario& scenario)
      : charts_(&charts), places_(&places), scenario_(&scenario) {}

  // `settings` has the keys of a kind. Returns the breed's place in the scenario.
  int breed(const Value& settings, const std::string& kind);

 private:
  const ChartLibrary* charts_;
  const Places* places_;
  Scenario* scenario_;
  std::map<std::string, int> known_;
};

}  // namespace peril
