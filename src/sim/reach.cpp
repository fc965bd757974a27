#include "sim/reach.h"

#include <fmt/core.h>

#include "core/text.h"
#include "sim/obstacle.h"

namespace peril {
namespace {

constexpr std::size_t kMostStartsChecked = 16;

Spread harmless_spread(const Scenario& scenario, const Course& course) {
  std::vector<int> seeds;
  for (const Vec start : scenario.player.starts)
    std::ranges::copy(first_footing(course, start), std::back_inserter(seeds));
  return {scenario, course, seeds, std::vector<bool>(scenario.stage.things.size()), {}};
}

// Takes the goal's steps in turn from one start.
class GoalCheck {
 public:
  GoalCheck(const Scenario& scenario, const Course& course, Vec start)
      : scenario_(&scenario),
        course_(&course),
        seeds_(first_footing(course, start)),
        had_(scenario.stage.things.size()) {}

  // Empty if every step can be done.
  std::string first_obstacle() {
    if (seeds_.empty()) return "the player falls out of the map from its start";
    for (std::size_t index = 0; index < scenario_->goal.size(); ++index) {
      const GoalStep& step = scenario_->goal[index];
      if (step.kind != GoalStep::Kind::reach && step.kind != GoalStep::Kind::collect) continue;
      const Spread spread(*scenario_, *course_, seeds_, had_, {course_->can_take_harm()});
      const std::string cause = step.kind == GoalStep::Kind::reach ? check_reach(index, spread)
                                                                   : check_collect(step, spread);
      if (!cause.empty())
        return fmt::format("step {} of the goal, {}, cannot be done: {}", index + 1,
                           in_quotes(step.text), cause);
      had_ = spread.had();
    }
    return {};
  }

 private:
  std::string check_reach(std::size_t index, const Spread& spread) {
    const int area = course_->area_of_step(index);
    if (!spread.touch_of(area, index + 1 == scenario_->goal.size()))
      return obstacle_to(*scenario_, *course_, spread, seeds_, area);
    seeds_.clear();
    for (const Edge& touch : course_->ways().touches(area)) {
      if (touch.to != kNowhere && spread.allows(touch)) seeds_.push_back(touch.to);
    }
    return {};
  }

  std::string check_collect(const GoalStep& step, const Spread& spread) const {
    const auto is_had = [&](int thing) { return spread.had()[thing]; };
    if (const auto count = std::ranges::count_if(step.members, is_had); count < step.count) {
      const std::string cause = obstacle_to(*scenario_, *course_, spread, seeds_,
                                            *std::ranges::find_if_not(step.members, is_had));
      if (step.members.size() == 1) return cause;
      return fmt::format("only {} of {} can be had; {}", count, step.members.size(), cause);
    }
    return scenario_->stage.is_side_view ? check_one_way(step, spread) : "";
  }

  // Each may be in reach, and yet a drop to one may leave no way back to the next.
  std::string check_one_way(const GoalStep& step, const Spread& spread) const {
    AreaSet needed(course_->area_count());
    int at = seeds_.front();
    int taken = 0;
    for (const int thing : step.members) {
      if (course_->in_reach(at).has(thing)) {
        needed.add(thing);
      } else if (spread.had()[thing]) {
        ++taken;  // Before this step, or at the cost of some harm.
      }
    }
    for (; taken < step.count; ++taken) {
      const auto [touch, thing] = least_costly_touch(step, spread, at, needed);
      if (!touch) {
        return fmt::format(
            "only {} of {} can be had in one life, since there is no way back from {}", taken,
            step.members.size(), place_text(course_->ways().node(at).position));
      }
      needed.remove(thing);
      at = touch->to;
    }
    return {};
  }

  std::pair<const Edge*, int> least_costly_touch(const GoalStep& step, const Spread& spread, int at,
                                                 const AreaSet& needed) const {
    std::pair<const Edge*, int> best{};
    int least = INT32_MAX;
    for (const int thing : step.members) {
      if (!needed.has(thing) || !course_->in_reach(at).has(thing)) continue;
      for (const Edge& touch : course_->ways().touches(thing)) {
        if (touch.to == kNowhere || touch.hurts || !spread.allows(touch)) continue;
        const int lost = course_->lost_by(touch, thing, at, needed);
        if (lost >= least) continue;
        best = {&touch, thing};
        least = lost;
      }
      if (least == 0) break;
    }
    return best;
  }

  const Scenario* scenario_;
  const Course* course_;
  std::vector<int> seeds_;
  std::vector<bool> had_;
};

}  // namespace

std::vector<Foothold> footholds(const Scenario& scenario) {
  const std::shared_ptr<const Course> course = course_of(scenario);
  const Spread spread = harmless_spread(scenario, *course);
  std::vector<Foothold> places;
  for (int index = 0; index < course->ways().size(); ++index) {
    const Node& node = course->ways().node(index);
    if (spread.has_node(index) && !node.hurts)
      places.push_back(
          {node.position, static_cast<Tick>(spread.cost(index) % kHarmToll / kCostPerTick)});
  }
  return places;
}

std::vector<bool> gettable_things(const Scenario& scenario) {
  return harmless_spread(scenario, *course_of(scenario)).had();
}

Warnings goal_obstacles(const Scenario& scenario) {
  const std::shared_ptr<const Course> course = course_of(scenario);
  const std::vector<Vec>& starts = scenario.player.starts;
  for (const Vec start : std::span(starts).first(std::min(starts.size(), kMostStartsChecked))) {
    const std::string obstacle = GoalCheck(scenario, *course, start).first_obstacle();
    if (obstacle.empty()) continue;
    return {fmt::format("{}: {}{}", scenario.name,
                        starts.size() > 1 ? "from the start at " + place_text(start) + ", " : "",
                        obstacle)};
  }
  return {};
}

}  // namespace peril
