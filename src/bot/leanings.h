#pragma once

#include <array>

#include "bot/persona.h"
#include "nav/compass.h"

namespace peril {

// Why one life takes another route than the next: a liking for some parts of the level that is
// drawn afresh each time, and a dread of the places where foes were met.
class Leanings final : public Tastes {
 public:
  explicit Leanings(Vec tile) : tile_(tile) {}

  void draw(const Persona& persona, std::uint64_t key);
  // Returns whether that changes anything. A life has only so many second thoughts, or it could go
  // back and forth between two guarded ways for ever.
  bool dread(Vec place);

  int weight(const Node& node) const override;

 private:
  static constexpr int kMostDreads = 6;

  bool is_dreaded(Vec place) const;

  Vec tile_;
  const Persona* persona_ = nullptr;
  std::uint64_t key_ = 0;
  Vec shift_;  // Of the patches, so that their seams lie nowhere in particular.
  std::array<Vec, kMostDreads> dreads_;
  int dread_count_ = 0;
};

}  // namespace peril
