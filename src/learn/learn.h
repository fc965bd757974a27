#pragma once

#include "learn/search.h"
#include "scenario/scenario_file.h"

namespace peril {

struct LearnPlan {
  // These are chosen so that `learn` costs under 20 runs on most levels.
  static constexpr int kDefaultRounds = 4;
  static constexpr int kDefaultRoundsToATarget = 6;

  SearchPlan search;
  bool has_controls = true;
};

// Throws InputError if the scenario cannot learn as planned. It plays nothing.
void check_can_learn(const Scenario& scenario, const LearnPlan& plan);

Learning learn(const LoadedScenario& loaded, LearnPlan plan, const SearchContext& context);

}  // namespace peril
