#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "logs/scan.h"

namespace peril {

enum Defect : std::uint8_t {
  kNoPosition,
  kNoNumber,
  kTooWide,
  kTooNarrow,
  kNoSeconds,
  kNothingToCompare,
  kAboveHeader,
  kDefects
};

struct DefectCount {
  std::int64_t count = 0;
  std::int64_t line = 0;
  std::string example;

  void add(std::int64_t at, std::string_view text) {
    if (count++ > 0) return;
    line = at;
    example = text;
  }
};

struct ValueFilter {
  int column = 0;
  bool is_negated = false;
  std::set<std::string, std::less<>> values;
};

struct NumberFilter {
  int column = 0;
  WhereClause clause;
};

struct RowFilters {
  std::vector<ValueFilter> values;
  std::vector<NumberFilter> numbers;
};

// Line numbers are relative to the start of the block until it is consumed.
struct ParsedBlock : LogBlock {
  std::string text;
  std::array<DefectCount, kDefects> defects;
  std::int64_t lines = 0;
  std::int64_t rows_read = 0;
  std::set<std::string> filtered_values;  // Some of the values that a filter rejected.
  DefectCount error;

  // Resets the block, but keeps the memory of its large buffers.
  void clear() {
    *this = {{std::move(rows), std::move(strings)}, std::move(text)};
    rows.clear();
    strings.clear();
  }
};

// Parses the block's text into its rows. Bad input is recorded in the block, and not thrown.
void parse_block(const LogLayout& layout, const RowFilters& filters, ParsedBlock& block);

}  // namespace peril
