#pragma once

#include <set>
#include <string>
#include <vector>

#include "learn/suggest/change.h"

namespace peril {

// What the designer has said must stay as it is.
class Locks {
 public:
  // Joins the scenario's `locked` and `more`. A name that locks nothing is an InputError.
  Locks(const LoadedScenario& loaded, const std::vector<std::string>& more);

  // `name` is an enemy's or a thing's full name.
  bool holds(const std::string& name) const { return names_.contains(name); }
  bool holds(const Box& area) const;
  bool holds(const Change& change) const;

 private:
  void add(const std::string& pattern, const Scenario& scenario);

  std::set<std::string> names_;
  std::set<Change::Kind> kinds_;
  std::vector<Box> areas_;
};

}  // namespace peril
