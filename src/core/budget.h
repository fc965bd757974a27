#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace peril {

// A running total with a limit. A short input can stand for a vast one, where its parts name one
// another, so a reader spends from one of these before it makes each copy.
class Budget {
 public:
  // In `refusal`, {} stands for the limit.
  Budget(std::size_t limit, std::string_view refusal) : limit_(limit), refusal_(refusal) {}

  // For the cells that the layers of a level fill, or that its things cover.
  static Budget of_cells();

  // Throws InputError past the limit.
  void spend(std::size_t amount);
  std::size_t spent() const { return spent_; }

 private:
  std::size_t limit_;
  std::string refusal_;
  std::size_t spent_ = 0;
};

}  // namespace peril
