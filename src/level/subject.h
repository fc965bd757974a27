#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "level/level.h"

namespace peril {

// One thing that is true of a tile or an object, and so one term of a selector.
struct Label {
  std::string key;  // "layer", "name", "class" or a custom property. Empty for `shapes`.
  std::string value;

  bool is_property() const { return key != "name" && key != "class" && key != "layer"; }
  // As a term. What a selector cannot spell, such as a comma, becomes a wildcard.
  std::string term(bool negated = false) const;

  friend auto operator<=>(const Label&, const Label&) = default;
};

// What a selector takes or leaves whole: an object, or all the cells of one tile in one layer.
struct Subject {
  const Tags* tags = nullptr;
  const Layer* layer = nullptr;
  const Object* object = nullptr;
  std::int64_t cells = 0;

  std::vector<std::string_view> values_of(std::string_view key) const;
  // Its name, its class, its properties, and then its layer and the groups around that.
  std::vector<Label> labels() const;
};

// The tiles layer by layer, and then the objects.
std::vector<Subject> subjects_of(const Level& level);

struct LabelCount {
  Label label;
  std::int64_t cells = 0;
  std::int64_t objects = 0;
};

// Every label in a level: layers, names, classes, `shapes`, and then properties.
std::vector<LabelCount> count_labels(const Level& level);

// A custom property of a tile or an object, or else of its layer. Null if neither has it.
const Property* property_of(const Tags& tags, const Layer& layer, std::string_view name);

}  // namespace peril
