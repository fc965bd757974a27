#include "core/lines.h"

#include <algorithm>

namespace peril {

Lines::Lines(std::string_view file)
    : rest_(file), line_end_(file.find('\n') == std::string_view::npos ? '\r' : '\n') {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  rest_ = rest_.substr(0, rest_.find_last_not_of("\r\n") + 1);
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  std::string_view line = rest_.substr(0, rest_.find(line_end_));
  rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  ++number_;
  return line;
}

std::size_t Lines::count_left() const {
  return rest_.empty() ? 0 : std::ranges::count(rest_, line_end_) + 1;
}

}  // namespace peril
