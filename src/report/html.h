#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peril::html {

// Any text, safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);

struct Column {
  std::string_view title;
  bool is_number = false;
};

// Every cell is escaped here.
std::string table(const std::vector<Column>& columns,
                  const std::vector<std::vector<std::string>>& rows);

}  // namespace peril::html
