#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/metrics.h"

// Each of these takes plain text and gives markup, unless it says otherwise.
namespace peril::html {

// Safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);

// A file's name as one part of a link.
std::string address_of(std::string_view name);

std::string paragraph(std::string_view text, std::string_view style = {});
std::string command(std::string_view text);
// `body` is markup.
std::string section(std::string_view title, std::string_view body);
// The first few, and how many more there are.
std::string warnings(const std::vector<std::string>& texts);

struct Column {
  std::string_view title;
  bool is_number = false;
};

// A very long table is cut short, and says so. `links` has an address for each row's first cell, or
// is empty.
std::string table(const std::vector<Column>& columns,
                  const std::vector<std::vector<std::string>>& rows,
                  const std::vector<std::string>& links = {});

struct Figure {
  std::string title;
  std::string value;
  std::string note;
};

// The few numbers that stand under a page's verdict.
std::string figures(const std::vector<Figure>& figures);

}  // namespace peril::html
