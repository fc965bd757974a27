#pragma once

#include <string>

#include "io/chart/arguments.h"

namespace peril {

// Reads rules, conditions and actions. The chart already lists its states by name.
class StepReader {
 public:
  StepReader(ArgumentReader& arguments, const Chart& chart, const Scale& scale)
      : arguments_(&arguments), chart_(&chart), scale_(scale) {}

  // A list such as a state's rules, which is called `name` in messages and traces.
  Steps read_list(const Value& list, const std::string& name, bool may_go);

  int read_state_name(const Value& name) const;

 private:
  void add_steps(const Value& value, Steps& steps);
  Step read_rule(const Value& value);
  std::vector<Exit> read_exits(const Value& value);
  Condition read_condition(const Value& value);
  Condition read_term(const Value& at, const std::string& name, const Value& given);
  Condition read_equality(const Value& pair) const;
  Call read_call(const Value& at, const std::string& name, const Value& given, bool is_sense);

  ArgumentReader* arguments_;
  const Chart* chart_;
  Scale scale_;
  bool may_go_ = true;
};

}  // namespace peril
