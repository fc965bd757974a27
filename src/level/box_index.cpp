#include "level/box_index.h"

#include <numeric>
#include <utility>

namespace peril {

BoxIndex::BoxIndex(const Frame& frame, std::vector<Item> items)
    : frame_(frame), items_(std::move(items)) {
  if (items_.empty()) return;
  firsts_.resize(frame.size() + 1);
  for (const Item& item : items_) for_each_cell(item.box, [&](int cell) { ++firsts_[cell]; });
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  filed_.resize(firsts_.back());
  for (auto i = static_cast<int>(items_.size()) - 1; i >= 0; --i)
    for_each_cell(items_[i].box, [&](int cell) { filed_[--firsts_[cell]] = i; });
}

}  // namespace peril
