#include "sim/reach.h"

#include <fmt/core.h>

#include "core/text.h"
#include "sim/beat.h"
#include "sim/obstacle.h"
#include "sim/sealed.h"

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
      const Spread spread = spread_from(seeds_);
      const std::string cause = check(index, spread);
      if (!cause.empty())
        return fmt::format("step {} of the goal, {}, cannot be done: {}", index + 1,
                           in_quotes(step.text), cause);
      had_ = spread.had();
    }
    return {};
  }

 private:
  Spread spread_from(const std::vector<int>& seeds) const {
    return {*scenario_, *course_, seeds, had_, {course_->can_take_harm()}};
  }

  std::vector<int> landings(int area, const Spread& spread) const {
    std::vector<int> nodes;
    for (const Edge& touch : course_->ways().touches(area)) {
      if (touch.to != kNowhere && spread.allows(touch)) nodes.push_back(touch.to);
    }
    return nodes;
  }

  std::string check(std::size_t index, const Spread& spread) {
    const GoalStep& step = scenario_->goal[index];
    switch (step.kind) {
      case GoalStep::Kind::reach: return check_reach(index, spread);
      case GoalStep::Kind::collect: return check_collect(step, spread);
      case GoalStep::Kind::defeat: return check_defeat(step, spread);
      default: return {};
    }
  }

  std::string check_reach(std::size_t index, const Spread& spread) {
    const int area = course_->area_of_step(index);
    const bool is_last = index + 1 == scenario_->goal.size();
    if (!spread.touch_of(area, is_last))
      return obstacle_to(*scenario_, *course_, spread, seeds_, area);
    std::string cause = check_traps(area, Crossings(*scenario_, *course_, spread, seeds_));
    for (std::size_t before = 0; before < index && cause.empty(); ++before)
      cause = check_way_on(scenario_->goal[before], spread, area, is_last);
    seeds_ = landings(area, spread);
    return cause;
  }

  std::string check_traps(int area, const Crossings& crossings) const {
    const Thing* trap = crossings.trap_before(area);
    if (!trap) return {};
    return fmt::format(
        "every way crosses a hazard such as {} at {}, whose rest of {} s is too short to get over "
        "it",
        in_quotes(scenario_->text(trap->name)), place_text(trap->position),
        significant(1.0 * trap->off / scenario_->stage.tick_rate, 2));
  }

  // In a side view, what an earlier step takes may lie where there is no way on to the area.
  std::string check_way_on(const GoalStep& earlier, const Spread& spread, int area,
                           bool is_last) const {
    if (earlier.kind != GoalStep::Kind::collect || !scenario_->stage.is_side_view) return {};
    auto to_spare = std::ssize(earlier.members) - earlier.count;
    for (const int thing : earlier.members) {
      const std::vector<int> after = landings(thing, spread);
      const auto leads_on = [&](int node) { return course_->in_reach(node).has(area); };
      if (after.empty() || std::ranges::any_of(after, leads_on)) continue;
      const Spread onward = spread_from(after);
      if (onward.touch_of(area, is_last) || to_spare-- > 0) continue;
      const Thing& taken = scenario_->stage.things[thing];
      return fmt::format("there is no way on, in one life, from {} at {}: {}",
                         in_quotes(scenario_->text(taken.name)), place_text(taken.position),
                         obstacle_to(*scenario_, *course_, onward, after, area));
    }
    return {};
  }

  std::string check_defeat(const GoalStep& step, const Spread& spread) const {
    if (scenario_->stage.has_rivals) return {};  // An ally may be on the enemy's side of the wall.
    auto to_spare = std::ssize(step.members) - step.count;
    const std::vector<bool> is_open = cells_open_to(*scenario_, course_->ways(), spread);
    for (const Slot slot : step.members) {
      const Enemy& enemy = scenario_->enemies[slot - 1];
      const bool may_come = scenario_->breeds[enemy.breed].build.ignores_walls ||
                            is_open[course_->ways().frame().nearest_index(enemy.start)];
      if (!may_come && to_spare-- == 0)
        return why_sealed_off(*scenario_, *course_, spread, seeds_, enemy);
    }
    return {};
  }

  std::string check_collect(const GoalStep& step, const Spread& spread) const {
    const auto is_had = [&](int thing) { return spread.had()[thing]; };
    if (const auto count = std::ranges::count_if(step.members, is_had); count < step.count) {
      std::string cause = obstacle_to(*scenario_, *course_, spread, seeds_,
                                      *std::ranges::find_if_not(step.members, is_had));
      if (step.members.size() == 1) return cause;
      return fmt::format("only {} of {} can be had; {}", count, step.members.size(), cause);
    }
    auto to_spare = std::ssize(step.members) - step.count;
    const Crossings crossings(*scenario_, *course_, spread, seeds_);
    for (const int thing : step.members) {
      std::string cause = had_[thing] ? "" : check_traps(thing, crossings);
      if (!cause.empty() && to_spare-- == 0) return cause;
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
