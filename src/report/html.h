#pragma once

#include <string>
#include <string_view>
#include <vector>

// These functions take plain text and return markup, unless a comment says otherwise.
namespace peril::html {

// The result is safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);

// Percent-encodes a file name, as one segment of a URL.
std::string url_encoded(std::string_view name);

std::string paragraph(std::string_view text, std::string_view style = {});
std::string note(std::string_view text);  // A paragraph in faint type.
std::string command(std::string_view text);
// `body` is markup. An empty body gives no section.
std::string section(std::string_view title, std::string_view body);
// Shows the start of the first warning, and folds the rest away.
std::string warnings(const std::vector<std::string>& texts);

struct Column {
  std::string_view title;
  bool is_number = false;
};

using Rows = std::vector<std::vector<std::string>>;

// `links` has a URL for each row's first cell, or is empty. A very long table without links is cut
// short, and says so.
std::string table(const std::vector<Column>& columns, const Rows& rows,
                  const std::vector<std::string>& links = {});

struct Figure {
  std::string title;
  std::string value;
  std::string note;
};

// Lays out the key numbers under a page's verdict.
std::string figures(const std::vector<Figure>& figures);

}  // namespace peril::html
