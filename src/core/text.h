#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/terminal.h"

namespace peril {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // in UTF-8

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);
void replace_all(std::string& text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

// All the lines that a LineReader gives.
std::vector<std::string_view> lines_of(std::string_view file);

// Returns nothing unless the entire text is one finite number.
std::optional<double> parse_number(std::string_view text);

// Quotes text for a message, shortening long text and escaping control characters.
std::string in_quotes(std::string_view text);

// Formats a count of thousandths as a decimal: 348400 gives "348.4".
std::string thousandths(std::int64_t count);

// 1234567 gives "1,234,567".
std::string grouped(std::int64_t count);

// Formats a count with its noun: "1 enemy", "2 enemies". Without `many`, the plural adds an s.
std::string counted(std::int64_t count, std::string_view one, std::string_view many = {});

// Formats a number with about that many significant digits, and no exponent.
std::string significant(double value, int digits);

// The end of a message about an unknown name: the nearest known name, or else a list of them.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

// A complete message, such as `unknown key "enemeis"; did you mean "enemies"?`
std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known);

template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The index of the item with that `name`, or -1.
template <class Items>
int index_named(const Items& items, std::string_view name) {
  int index = 0;
  for (const auto& item : items) {
    if (item.name == name) return index;
    ++index;
  }
  return -1;
}

// Reads a text file line by line, dropping the byte-order mark, the line ends and any empty lines
// at the end. It keeps no list, since a list of a file's lines can be 16 times the file's size.
class LineReader {
 public:
  explicit LineReader(std::string_view file);

  std::optional<std::string_view> next();
  // The 1-based number of the line that next() last returned.
  std::size_t number() const { return number_; }
  std::size_t lines_left() const;

 private:
  std::string_view rest_;
  char line_end_;
  std::size_t number_ = 0;
};

// Quotes text as one shell argument, for the commands that messages suggest.
std::string shell_quoted(std::string_view text, platform::Shell shell = platform::users_shell());

}  // namespace peril
