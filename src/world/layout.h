#pragma once

#include <vector>

#include "nav/fields.h"
#include "world/stage.h"

namespace peril {

// The walls and paths of a stage, with some of its doors open. Opening one allocates nothing.
class Layout {
 public:
  explicit Layout(const Stage& stage);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  const Grid& grid() const { return grid_; }
  const Grid& grid_within(int leash) const { return leash == kNoLeash ? grid_ : pens_[leash]; }
  const std::vector<Passage>& passages() const { return passages_; }
  DistanceFields& distances() { return distances_; }

  void open(int door);
  void shut_all();

 private:
  const Stage* stage_;
  Grid grid_;
  std::vector<Grid> pens_;
  std::vector<Passage> passages_;
  DistanceFields distances_;
  std::vector<int> scratch_;
  std::uint64_t version_ = 0;  // The same for the same doors, in whatever order they opened.
};

}  // namespace peril
