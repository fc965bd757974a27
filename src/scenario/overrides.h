#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenario/places.h"

namespace peril {

// A scenario's `overrides`, which change single enemies and things by their full names.
class Overrides {
 public:
  // `overrides` may be null, and must outlive this.
  Overrides(const Value& overrides, const Scale& scale) : overrides_(&overrides), scale_(scale) {}

  // Shifts the site as told, and returns the settings to merge over those of the entry. Returns
  // nothing for one that is left out.
  std::optional<Value> apply(const std::string& name, Site& site);

  // Call this once all enemies and things are read.
  void warn_of_unused(Warnings& warnings) const;

 private:
  const Value* overrides_;
  Scale scale_;
  std::vector<std::string> names_;
};

}  // namespace peril
