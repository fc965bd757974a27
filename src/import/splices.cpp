#include "import/splices.h"

#include <algorithm>

#include "core/assert.h"

namespace peril {

void Splices::replace(std::string_view part, std::string with) {
  PERIL_ASSERT(part.begin() >= text_.begin() && part.end() <= text_.end());
  const auto later = std::ranges::upper_bound(
      splices_, part.data(), {}, [](const Splice& splice) { return splice.part.data(); });
  splices_.insert(later, {part, std::move(with)});
}

std::string Splices::result() const {
  std::string text;
  const char* kept = text_.begin();
  for (const auto& [part, with] : splices_) {
    PERIL_ASSERT(kept <= part.begin());
    text.append(kept, part.begin()).append(with);
    kept = part.end();
  }
  return text.append(kept, text_.end());
}

std::vector<std::string_view> digit_runs(std::string_view list) {
  constexpr std::string_view kDigits = "0123456789";
  std::vector<std::string_view> runs;
  for (std::size_t start = list.find_first_of(kDigits); start != std::string_view::npos;
       start = list.find_first_of(kDigits, start + runs.back().size()))
    runs.push_back(list.substr(start, list.find_first_not_of(kDigits, start) - start));
  return runs;
}

}  // namespace peril
