#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/rate.h"
#include "core/string_table.h"

namespace peril {

// A Death is one death of the player, or of a victim in an outside log.
struct Death {
  int cell = 0;
  Point at;
  std::optional<Point> killer_at;
  StringId killer = kNoString;  // The three ids index DeathSample::strings.
  StringId state = kNoString;
  StringId cause = kNoString;
  int persona = 0;  // For outside logs, this is the index of the log.
  int group = 0;
  std::int64_t episode = 0;
  Tick tick = 0;
  std::optional<double> time;  // Only outside logs give a time, in their own unit.
  int period = 0;
  bool is_after_spawn = false;
  double weight = 1;           // The sampled death stands for this many.
  std::uint64_t sort_key = 0;  // Sampling keeps the lowest keys of each cell.
};

// DeathSample holds deaths in bounded memory. It keeps all while they are few, and then a random
// sample of equal size from each busy cell. No quiet cell is lost, and each cell's total is exact.
class DeathSample {
 public:
  static constexpr std::size_t kMaxKept = 30'000;

  explicit DeathSample(std::size_t capacity = kMaxKept) : capacity_(capacity) {}

  // Counts a death in a cell. Returns it for the caller to fill in, or null if it is not kept.
  Death* add(int cell);
  // Sets the weights. Call it once, after the last add().
  void finish();

  std::vector<Death>& deaths() { return deaths_; }
  const std::vector<Death>& deaths() const { return deaths_; }
  std::int64_t seen() const { return seen_; }
  bool is_whole() const { return is_whole_; }

  StringTable strings;

 private:
  struct Stratum {
    std::int64_t seen = 0;
    std::uint64_t max_key = UINT64_MAX;
  };

  void thin();

  std::size_t capacity_;
  std::size_t kept_at_last_thinning_ = 0;
  bool is_whole_ = true;
  std::int64_t seen_ = 0;
  std::vector<Stratum> strata_;
  std::vector<Death> deaths_;
};

// A KillerShare is the part of a set of deaths that had one killer and one cause.
struct KillerShare {
  std::string killer;
  std::string state;  // The killer was in this state for over half of them, or else it is empty.
  std::string cause;
  double share = 0;
  bool has_other_states = false;
  const Death* typical = nullptr;  // This death is the median by tick.
};

// Groups the deaths by killer and cause, with the largest share first.
std::vector<KillerShare> killer_shares(std::span<const Death* const> deaths,
                                       const StringTable& strings);

// Returns the value of `field` that has the greatest weight of deaths.
int most_common(std::span<const Death* const> deaths, int Death::* field);

}  // namespace peril
