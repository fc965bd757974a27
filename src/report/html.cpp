#include "report/html.h"

#include <fmt/core.h>

namespace peril::html {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool is_special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

std::string table(const std::vector<Column>& columns,
                  const std::vector<std::vector<std::string>>& rows) {
  const auto cell = [](std::string_view tag, const Column& column, std::string_view text) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, column.is_number ? R"( class="number")" : "",
                       escaped(text));
  };
  std::string text = "<div class=\"table\"><table>\n<thead><tr>";
  for (const Column& column : columns) text += cell("th", column, column.title);
  text += "</tr></thead>\n<tbody>\n";
  for (const std::vector<std::string>& row : rows) {
    text += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) text += cell("td", columns[i], row[i]);
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>\n";
}

}  // namespace peril::html
