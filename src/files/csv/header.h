#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "files/csv/rows.h"

namespace peril {

struct CsvHeader {
  char separator = ',';
  std::vector<std::string> names;
  // These two count from the start of the text to the end of the header.
  std::size_t bytes = 0;
  std::int64_t lines = 0;
};

// Finds a table's header, and with it the separator, below any title or empty rows. Each of the
// first rows of `head` is offered to `is_header`, split by each separator in turn.
std::optional<CsvHeader> find_csv_header(
    const std::string& head,
    const std::function<bool(const CsvHeader& header, const CsvRows& row)>& is_header);

}  // namespace peril
