#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "world/actor.h"

namespace peril {

// The tick in which each of some actors is next due, as a wheel with a bit for each actor and tick.
class Alarms {
 public:
  static constexpr Tick kSpan = 128;  // An alarm is set for fewer ticks ahead than this.

  explicit Alarms(std::size_t slots) : words_(slots / kBits + 1), bits_(words_ * kSpan) {}

  void clear() { std::ranges::fill(bits_, 0); }
  void set(Slot slot, Tick tick) {
    const auto index = static_cast<std::size_t>(slot);
    row(tick)[index / kBits] |= std::uint64_t{1} << (index % kBits);
  }

  // Calls wake(slot) for those that are due, from the lowest slot up.
  template <class Wake>
  void ring(Tick tick, Wake wake) {
    std::uint64_t* due = row(tick);
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = std::exchange(due[word], 0); bits != 0; bits &= bits - 1)
        wake(static_cast<Slot>(word * kBits + std::countr_zero(bits)));
    }
  }

 private:
  static constexpr std::size_t kBits = 64;

  std::uint64_t* row(Tick tick) { return &bits_[static_cast<std::size_t>(tick) % kSpan * words_]; }

  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace peril
