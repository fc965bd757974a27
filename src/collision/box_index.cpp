#include "collision/box_index.h"

#include <numeric>
#include <utility>

#include "core/limits.h"

namespace peril {

BoxIndex::BoxIndex(const GridLayout& layout, std::vector<Item> items)
    : layout_(layout), items_(std::move(items)) {
  if (items_.empty()) return;
  Budget cells = Budget::for_cells();
  for (const Item& item : items_) {
    bounds_ = bounds_.joined(item.box);
    const auto [first, last] = layout.nearest_cells(item.box);
    cells.spend(std::max(0, (last.x - first.x + 1) * (last.y - first.y + 1)));
  }
  starts_.resize(layout.size() + 1);
  for (const Item& item : items_) for_each_cell(item.box, [&](int cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for (auto i = static_cast<int>(items_.size()) - 1; i >= 0; --i)
    for_each_cell(items_[i].box, [&](int cell) { entries_[--starts_[cell]] = i; });
}

}  // namespace peril
