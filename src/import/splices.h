#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peril {

// Replaces parts of a text, and keeps all other bytes. The text must outlive this.
class Splices {
 public:
  explicit Splices(std::string_view text) : text_(text) {}

  // `part` is a view into the text, which no other splice overlaps.
  void replace(std::string_view part, std::string with);
  void insert_after(std::string_view part, std::string more) {
    replace(part.substr(part.size()), std::move(more));
  }
  std::string result() const;

 private:
  struct Splice {
    std::string_view part;
    std::string with;
  };

  std::string_view text_;
  std::vector<Splice> splices_;
};

// Returns a view of each run of digits in a list of whole numbers.
std::vector<std::string_view> digit_runs(std::string_view list);

}  // namespace peril
