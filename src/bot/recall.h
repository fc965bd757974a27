#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bot/course.h"
#include "bot/eyes.h"

namespace peril {

// What the seeker remembers within an episode: where it has looked, where it last saw the foes that
// its goal names, and what it has given up on for now.
class Recall {
 public:
  Recall(const Course& course, const Eyes& eyes);

  void clear();
  // At each glance.
  void take_in(int node);

  bool has_looked_at(int node) const { return looked_[node]; }
  void look_again() { std::fill(looked_.begin(), looked_.end(), false); }

  std::optional<Vec>& last_seen(Slot slot) { return last_seen_[slot]; }

  void shun_thing(int thing, Tick ticks) { things_shunned_[thing] = eyes_->tick() + ticks; }
  bool shuns_thing(int thing) const { return eyes_->tick() < things_shunned_[thing]; }
  void shun_foe(std::uint64_t key, Tick ticks);
  bool shuns_foe(std::uint64_t key) const;

 private:
  struct Shunned {
    std::uint64_t key = 0;
    Tick until = 0;
  };
  static constexpr std::size_t kMostFoesShunned = 16;

  const Course* course_;
  const Eyes* eyes_;
  std::vector<bool> is_lookout_;  // For each node.
  std::vector<bool> looked_;
  int last_node_ = kNowhere;
  std::vector<std::optional<Vec>> last_seen_;
  std::vector<Tick> things_shunned_;
  std::array<Shunned, kMostFoesShunned> foes_shunned_;
};

}  // namespace peril
