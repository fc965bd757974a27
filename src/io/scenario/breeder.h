#pragma once

#include <map>
#include <string>

#include "core/budget.h"
#include "io/chart/library.h"
#include "io/json/settings.h"
#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// Makes a scenario's breeds, one for each different pairing of a chart and its settings.
class Breeder {
 public:
  // `brains` are the scenario's own charts, and `learning` its settings of that name.
  Breeder(const Value& brains, const Settings& learning, const Places& places, Scenario& scenario,
          Warnings& warnings);

  const ChartLibrary& charts() const { return charts_; }

  // `settings` has the keys of a kind. Each returns the breed's place in the scenario.
  int breed(const Value& settings, const std::string& kind);
  // The chart takes those of the `offered` parameters that it declares.
  int spawned_breed(Value settings, const Value& offered);

 private:
  Build read_build(const Value& body, const Chart& chart, const Value& brain);
  int pen_of(const Value& leash, const Build& build);
  int passage_of(const Build& build, const Value& brain);

  void check_spawning_ends(const Value& brain, const std::string& settings) const;
  void read_learning(const Settings& body, Build& build);

  ChartLibrary charts_;
  const Settings* learning_;
  const Places* places_;
  Scenario* scenario_;
  Warnings* warnings_;
  std::map<std::string, int> known_;
  std::map<std::string, int> pens_;
  Budget spawned_values_;
  Budget ground_cells_;
  int depth_ = 0;
  int states_ = 0;
};

}  // namespace peril
