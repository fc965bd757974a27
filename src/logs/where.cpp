#include "logs/where.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/assert.h"
#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

struct WhereOperator {
  std::string_view sign;
  WhereClause::Test test = WhereClause::Test::equal;
};

// "<=" comes before "<", so that the longer sign is matched first.
constexpr auto kWhereOperators = std::to_array<WhereOperator>({{"!=", WhereClause::Test::not_equal},
                                                               {"<=", WhereClause::Test::at_most},
                                                               {">=", WhereClause::Test::at_least},
                                                               {"=", WhereClause::Test::equal},
                                                               {"<", WhereClause::Test::below},
                                                               {">", WhereClause::Test::above}});

}  // namespace

bool WhereClause::accepts(double number) const {
  PERIL_ASSERT(compares_numbers());
  if (number == bound) return test == Test::at_most || test == Test::at_least;
  return (number < bound) == (test == Test::below || test == Test::at_most);
}

WhereClause parse_where(std::string_view text) {
  // The first sign is the operator, since a value such as "<none>" may hold others.
  const std::size_t at = std::min(text.find_first_of("=<>"), text.find("!="));
  if (at == std::string_view::npos || text.substr(at).starts_with("=="))
    throw InputError(fmt::format(
        "--where: expected a column, one of = != < <= > >=, and a value, but found {}. In a shell, "
        "put quotes around it, as in --where 'victim_z<100'",
        in_quotes(text)));
  const WhereOperator& found = *std::ranges::find_if(
      kWhereOperators,
      [&](const WhereOperator& known) { return text.substr(at).starts_with(known.sign); });
  WhereClause clause{.column = std::string(trimmed(text.substr(0, at))),
                     .test = found.test,
                     .value = std::string(trimmed(text.substr(at + found.sign.size())))};
  if (!clause.compares_numbers()) return clause;
  const std::optional<double> bound = parse_number(clause.value);
  if (!bound)
    throw InputError(
        fmt::format("--where {}: {} needs a number such as -12.5 after it, but found {}",
                    shell_quoted(text), found.sign, in_quotes(clause.value)));
  clause.bound = *bound;
  return clause;
}

}  // namespace peril
