#pragma once

#include <optional>
#include <string_view>

namespace peril {

// What lines_of gives, one at a time. A list of a file's lines can be 16 times its size.
class Lines {
 public:
  explicit Lines(std::string_view file);

  std::optional<std::string_view> next();
  // Of the last one given, from 1.
  std::size_t number() const { return number_; }
  std::size_t count_left() const;

 private:
  std::string_view rest_;
  char line_end_;
  std::size_t number_ = 0;
};

}  // namespace peril
