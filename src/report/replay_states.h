#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "files/json/value.h"
#include "sim/scenario.h"

namespace peril {

// The states that a replay's actors are in, each with how far it sees and what it winds up for.
class ReplayStates {
 public:
  struct Entry {
    int number = 0;    // An index into data().
    Tick wind_up = 0;  // The state ends in an attack after this long, unless it is 0.
  };

  explicit ReplayStates(const Scenario& scenario) : scenario_(&scenario) {}

  // These two add the state if it is new. The player's is what its bot means to do.
  Entry of_enemy(int archetype, StringId state);
  Entry of_player(const std::string& intent);

  // Returns a list of the StateData of web/types.d.ts.
  Value data() const { return Value::list(states_); }

 private:
  int add(const std::string& name, Value cones, Fixed reach);

  const Scenario* scenario_;
  std::map<std::pair<int, StringId>, Entry> enemy_states_;
  std::map<std::string, Entry> player_states_;
  std::vector<Value> states_;
};

}  // namespace peril
