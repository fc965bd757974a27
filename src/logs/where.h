#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace peril {

// One condition of --where, such as "map=docks" or "victim_z<-500".
struct WhereClause {
  enum class Test : std::uint8_t { equal, not_equal, below, at_most, above, at_least };

  std::string column;
  Test test = Test::equal;
  std::string value;
  double bound = 0;  // It is the value as a number, where the test compares numbers.

  bool compares_numbers() const { return test != Test::equal && test != Test::not_equal; }
  // The test must be one that compares numbers.
  bool accepts(double number) const;
};

// Throws InputError if the text has no operator, or if it compares with something that is no
// number.
WhereClause parse_where(std::string_view text);

}  // namespace peril
