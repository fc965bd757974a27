#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace peril {

// An array that starts as zeros. Unlike a vector's, its pages take memory only once they are
// written to, so a table over a large level costs only as much as the part that is used.
template <class Item>
  requires std::is_trivial_v<Item>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size)
      : items_(static_cast<Item*>(std::calloc(size + 1, sizeof(Item)))) {
    if (!items_) throw std::bad_alloc();
  }

  Item& operator[](std::size_t index) { return items_.get()[index]; }
  const Item& operator[](std::size_t index) const { return items_.get()[index]; }

 private:
  struct Free {
    void operator()(Item* items) const { std::free(items); }
  };

  std::unique_ptr<Item, Free> items_;
};

}  // namespace peril
