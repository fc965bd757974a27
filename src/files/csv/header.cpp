#include "files/csv/header.h"

#include <algorithm>
#include <array>

namespace peril {
namespace {

// The separators that people's tables use, likeliest first.
constexpr std::array kCsvSeparators{',', ';', '\t', '|'};
constexpr int kMaxRowsAboveHeader = 100;

}  // namespace

std::optional<CsvHeader> find_csv_header(
    const std::string& head,
    const std::function<bool(const CsvHeader& header, const CsvRows& row)>& is_header) {
  for (const char separator : kCsvSeparators) {
    std::string text = head + '\n';
    CsvRows rows(text, separator);
    for (int row = 0; row < kMaxRowsAboveHeader && rows.next(); ++row) {
      if (rows.is_blank_from(0)) continue;
      CsvHeader header{.separator = separator,
                       .names = {rows.fields().begin(), rows.fields().end()},
                       .bytes = std::min(head.size(), text.size() - rows.bytes_left()),
                       .lines = rows.lines_read()};
      if (is_header(header, rows)) return header;
    }
  }
  return std::nullopt;
}

}  // namespace peril
