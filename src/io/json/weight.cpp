#include "io/json/weight.h"

#include "core/limits.h"

namespace peril {

// The text of the largest file weighs as much as the most values that one may hold.
std::size_t weight_of_text(std::string_view text) {
  return text.size() / (limits::kFileBytes / limits::kDocumentValues);
}

std::size_t weight_of(const Value& value) {
  std::size_t weight = 1;
  if (value.is_text()) {
    weight += weight_of_text(value.text());
  } else if (value.is_list()) {
    for (const Value& item : value.items()) weight += weight_of(item);
  } else if (value.is_object()) {
    for (const auto& [name, member] : value.members())
      weight += weight_of_text(name) + weight_of(member);
  }
  return weight;
}

}  // namespace peril
