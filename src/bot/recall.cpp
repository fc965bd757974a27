#include "bot/recall.h"

#include "nav/sight.h"

namespace peril {

Recall::Recall(const Course& course, const Eyes& eyes)
    : course_(&course),
      eyes_(&eyes),
      is_lookout_(course.ways().size()),
      looked_(course.ways().size()),
      things_shunned_(eyes.stage().things.size()) {
  for (const int node : course.lookouts()) is_lookout_[node] = true;
  for (const GoalStep& step : eyes.goal()) {
    if (step.kind != GoalStep::Kind::defeat || step.members.empty()) continue;
    last_seen_.resize(std::max<std::size_t>(last_seen_.size(), std::ranges::max(step.members) + 1));
  }
}

void Recall::clear() {
  look_again();
  last_node_ = kNowhere;
  std::ranges::fill(last_seen_, std::nullopt);
  std::ranges::fill(things_shunned_, 0);
  foes_shunned_ = {};
}

void Recall::take_in(int node) {
  for (const Sighting& seen : eyes_->sightings()) {
    if (seen.slot < std::ssize(last_seen_)) last_seen_[seen.slot] = seen.position;
  }
  looked_[node] = true;
  if (node == last_node_) return;
  last_node_ = node;
  const Ways& ways = course_->ways();
  const Vec at = ways.node(node).position;
  ways.for_each_node_near(at, {Course::kLookoutCells, Course::kLookoutCells}, [&](int near) {
    if (is_lookout_[near] && !looked_[near])
      looked_[near] = line_is_clear(eyes_->grid(), at, ways.node(near).position);
  });
}

void Recall::shun_foe(std::uint64_t key, Tick ticks) {
  *std::ranges::min_element(foes_shunned_, {}, &Shunned::until) = {key, eyes_->tick() + ticks};
}

bool Recall::shuns_foe(std::uint64_t key) const {
  return std::ranges::any_of(foes_shunned_, [&](const Shunned& foe) {
    return foe.key == key && eyes_->tick() < foe.until;
  });
}

}  // namespace peril
