#include "report/html.h"

#include <fmt/core.h>

#include <cctype>

#include "core/assert.h"
#include "core/text.h"
#include "files/shareable.h"

namespace peril::html {
namespace {

constexpr std::size_t kMaxRows = 300;
constexpr std::size_t kMaxWarnings = 50;

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool is_special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    safe += is_special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return safe;
}

std::string url_encoded(std::string_view name) {
  std::string encoded;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    encoded +=
        std::isalnum(byte) != 0 || c == '-' ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string paragraph(std::string_view text, std::string_view style) {
  return fmt::format("<p{}>{}</p>\n", style.empty() ? "" : fmt::format(" class=\"{}\"", style),
                     escaped(text));
}

std::string note(std::string_view text) { return paragraph(text, "faint"); }

std::string command(std::string_view text) {
  return fmt::format("<code class=\"command\">{}</code>\n", escaped(text));
}

std::string section(std::string_view title, std::string_view body) {
  return body.empty() ? ""
                      : fmt::format("<section>\n<h2>{}</h2>\n{}</section>\n", escaped(title), body);
}

std::string warnings(const std::vector<std::string>& texts) {
  if (texts.empty()) return {};
  std::string markup =
      fmt::format("<details class=\"warning\"><summary><b>{}:</b> {}</summary>\n",
                  texts.size() == 1 ? "Warning" : counted(std::ssize(texts), "warning"),
                  escaped(shareable(texts.front())));
  for (std::size_t i = 1; i < std::min(texts.size(), kMaxWarnings); ++i)
    markup += paragraph(shareable(texts[i]));
  return markup + "</details>\n";
}

std::string table(const std::vector<Column>& columns, const Rows& rows,
                  const std::vector<std::string>& links) {
  PERIL_ASSERT(links.empty() || links.size() == rows.size());
  if (rows.empty()) return {};
  const auto cell = [](std::string_view tag, const Column& column, std::string_view markup) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, column.is_number ? R"( class="number")" : "",
                       markup);
  };
  std::string text = "<div class=\"table\" tabindex=\"0\"><table>\n<thead><tr>";
  for (const Column& column : columns) text += cell("th", column, escaped(column.title));
  text += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < rows.size() && (row < kMaxRows || !links.empty()); ++row) {
    PERIL_ASSERT(rows[row].size() <= columns.size());
    text += "<tr>";
    for (std::size_t i = 0; i < rows[row].size(); ++i) {
      const std::string markup = escaped(rows[row][i]);
      const bool is_link = i == 0 && !links.empty() && !links[row].empty();
      text += cell(
          "td", columns[i],
          is_link ? fmt::format("<a href=\"{}\">{}</a>", escaped(links[row]), markup) : markup);
    }
    text += "</tr>\n";
  }
  text += "</tbody></table></div>\n";
  if (rows.size() <= kMaxRows || !links.empty()) return text;
  return text + note(fmt::format("The first {} of {} rows.", kMaxRows, grouped(std::ssize(rows))));
}

std::string figures(const std::vector<Figure>& figures) {
  std::string markup = "<dl class=\"figures\">\n";
  for (const auto& [title, value, note] : figures)
    markup += fmt::format("<div><dt>{}</dt><dd><b>{}</b> <small>{}</small></dd></div>\n",
                          escaped(title), escaped(value), escaped(note));
  return markup + "</dl>\n";
}

}  // namespace peril::html
