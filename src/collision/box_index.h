#pragma once

#include <vector>

#include "level/grid_layout.h"

namespace peril {

// A uniform-grid spatial index: each box is listed in every cell that it covers.
class BoxIndex {
 public:
  struct Item {
    Box box;
    int owner = 0;
  };

  BoxIndex() = default;
  BoxIndex(const GridLayout& layout, std::vector<Item> items);

  bool empty() const { return items_.empty(); }

  // Calls visit(item) for each item that overlaps the box, possibly more than once.
  template <class Visit>
  void for_each_item_at(const Box& box, Visit visit) const {
    if (!bounds_.overlaps(box)) return;
    for_each_cell(box, [&](int cell) {
      for (int i = starts_[cell]; i < starts_[cell + 1]; ++i) {
        if (items_[entries_[i]].box.overlaps(box)) visit(items_[entries_[i]]);
      }
    });
  }

  // Calls visit(owner) for each item that overlaps the box, possibly more than once.
  template <class Visit>
  void for_each_at(const Box& box, Visit visit) const {
    for_each_item_at(box, [&](const Item& item) { visit(item.owner); });
  }

  bool any_at(const Box& box) const {
    bool found = false;
    for_each_at(box, [&](int /*owner*/) { found = true; });
    return found;
  }

 private:
  template <class Visit>
  void for_each_cell(const Box& box, Visit visit) const {
    layout_.for_each_index(layout_.nearest_cells(box), visit);
  }

  GridLayout layout_;
  std::vector<Item> items_;
  Box bounds_{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};  // It is around all items.
  std::vector<int> starts_;  // For each cell, where its part of `entries_` starts.
  std::vector<int> entries_;
};

}  // namespace peril
