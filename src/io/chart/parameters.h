#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/field.h"
#include "core/quantity.h"
#include "io/json/value.h"

namespace peril {

struct Parameter {
  std::string name;
  Field field;
  Value value;  // Null if it has no default.
  std::string about;
};

// A chart's `params`, each with its default.
std::vector<Parameter> declared_parameters(const Value& chart, const Scale& scale);

// Puts given values over the defaults. `owner` is blamed for a parameter left without one.
void give_parameters(std::vector<Parameter>& parameters, const Value& given, const Value& owner);

// Replaces each `$NAME` by that parameter's value, which keeps the place where it was written.
class Substitution {
 public:
  explicit Substitution(const std::vector<Parameter>& parameters) : parameters_(&parameters) {}

  Value operator()(const Value& value) { return expand(value, 0); }

 private:
  Value expand(const Value& value, int depth);

  const std::vector<Parameter>* parameters_;
  std::size_t values_made_ = 0;
};

}  // namespace peril
