#pragma once

#include "brain/piece.h"
#include "io/json/value.h"
#include "io/level/places.h"

namespace peril {

// Reads the settings of senses and actions for one chart.
class ArgumentReader {
 public:
  ArgumentReader(const Places& places, Chart& chart) : places_(&places), chart_(&chart) {}

  // `given` is an object of settings, the first setting alone, or null for none.
  Call read_call(const Piece& piece, const Value& given);

  Argument read(const Value& value, const Field& field);

 private:
  std::int32_t add_memory(std::int32_t initial);

  const Places* places_;
  Chart* chart_;
};

// A value as a person would say it: no quotes around text.
std::string plain_text(const Value& value);

}  // namespace peril
