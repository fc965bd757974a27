#include <fmt/core.h>

#include "core/text.h"
#include "validate/explain.h"
#include "validate/validate.h"
#include "validate/walled_off.h"

namespace peril {
namespace {

constexpr std::size_t kMaxStartsChecked = 16;

ReachableSet harmless_reach(const Scenario& scenario, const BotNavData& nav_data) {
  std::vector<int> seeds;
  for (const Vec start : scenario.player.starts)
    std::ranges::copy(landing_nodes(nav_data, start), std::back_inserter(seeds));
  return {scenario, nav_data, seeds, std::vector<bool>(scenario.world_def.props.size()), {}};
}

// Checks the goal's steps in order, from one start.
class GoalCheck {
 public:
  GoalCheck(const Scenario& scenario, const BotNavData& nav_data, Vec start)
      : scenario_(&scenario),
        nav_data_(&nav_data),
        seeds_(landing_nodes(nav_data, start)),
        collected_(scenario.world_def.props.size()) {}

  // Returns an empty string if the search finds a way to do every step.
  std::string first_obstacle() {
    if (seeds_.empty())
      return "the bot found no way to land from its start: it falls out of the map";
    for (std::size_t index = 0; index < scenario_->goal.size(); ++index) {
      const GoalStep& step = scenario_->goal[index];
      const ReachableSet reachable = reachable_from(seeds_);
      const std::string cause = check(index, reachable);
      if (!cause.empty()) {
        const std::string name =
            fmt::format("step {} of the goal, {}", index + 1, in_quotes(step.text));
        // The search knows only the moves that the bot plans, so its failure proves nothing.
        return is_walled_off(*scenario_, step)
                   ? fmt::format("{}, cannot be done: {}", name, cause)
                   : fmt::format("the bot found no way to do {}: {}", name, cause);
      }
      collected_ = reachable.collected();
    }
    return {};
  }

 private:
  ReachableSet reachable_from(const std::vector<int>& seeds) const {
    return {*scenario_, *nav_data_, seeds, collected_, {nav_data_->can_take_harm()}};
  }

  std::vector<int> landings(int area, const ReachableSet& reachable) const {
    std::vector<int> nodes;
    for (const Edge& touch : nav_data_->graph().touches(area)) {
      if (touch.to != kNowhere && reachable.allows(touch)) nodes.push_back(touch.to);
    }
    return nodes;
  }

  std::string check(std::size_t index, const ReachableSet& reachable) {
    const GoalStep& step = scenario_->goal[index];
    switch (step.kind) {
      case GoalStep::Kind::reach: return check_reach(index, reachable);
      case GoalStep::Kind::collect: return check_collect(step, reachable);
      case GoalStep::Kind::defeat: return check_defeat(step, reachable);
      default: return {};
    }
  }

  std::string check_reach(std::size_t index, const ReachableSet& reachable) {
    const int area = nav_data_->area_of_step(index);
    const bool is_last = index + 1 == scenario_->goal.size();
    if (!reachable.can_touch(area, is_last))
      return explain_obstacle(*scenario_, *nav_data_, reachable, seeds_, area);
    std::string cause =
        check_timed_hazards(area, TimedHazardCheck(*scenario_, *nav_data_, reachable, seeds_));
    for (std::size_t before = 0; before < index && cause.empty(); ++before)
      cause = check_way_on(scenario_->goal[before], reachable, area, is_last);
    seeds_ = landings(area, reachable);
    return cause;
  }

  std::string check_timed_hazards(int area, const TimedHazardCheck& hazard_check) const {
    const Prop* hazard = hazard_check.blocking_hazard(area);
    if (!hazard) return {};
    return fmt::format(
        "every route that it knows crosses a hazard such as {} at {}, whose rest of {} s is too "
        "short for it to get over",
        in_quotes(scenario_->text(hazard->name)), place_text(hazard->position),
        significant(1.0 * hazard->off / scenario_->world_def.tick_rate, 2));
  }

  // In a side view, a prop of an earlier step may lie where no path leads on to the area.
  std::string check_way_on(const GoalStep& earlier, const ReachableSet& reachable, int area,
                           bool is_last) const {
    if (earlier.kind != GoalStep::Kind::collect || !scenario_->world_def.is_side_view) return {};
    auto spare = std::ssize(earlier.members) - earlier.count;
    for (const int prop : earlier.members) {
      const std::vector<int> after = landings(prop, reachable);
      const auto leads_on = [&](int node) { return nav_data_->in_reach(node).has(area); };
      if (after.empty() || std::ranges::any_of(after, leads_on)) continue;
      const ReachableSet onward = reachable_from(after);
      if (onward.can_touch(area, is_last) || spare-- > 0) continue;
      const Prop& taken = scenario_->world_def.props[prop];
      return fmt::format("it knows no way on, in one life, from {} at {}: {}",
                         in_quotes(scenario_->text(taken.name)), place_text(taken.position),
                         explain_obstacle(*scenario_, *nav_data_, onward, after, area));
    }
    return {};
  }

  std::string check_defeat(const GoalStep& step, const ReachableSet& reachable) const {
    // With rival teams, an ally may be on the enemy's side of the wall.
    if (scenario_->world_def.has_rivals) return {};
    auto spare = std::ssize(step.members) - step.count;
    const std::vector<bool> is_open = cells_open_to(*scenario_, nav_data_->graph(), reachable);
    for (const Slot slot : step.members) {
      const Enemy& enemy = scenario_->enemies[slot - 1];
      const bool may_come = scenario_->archetypes[enemy.archetype].def.ignores_walls ||
                            is_open[nav_data_->graph().layout().nearest_index(enemy.start)];
      if (!may_come && spare-- == 0)
        return explain_enclosed(*scenario_, *nav_data_, reachable, seeds_, enemy);
    }
    return {};
  }

  std::string check_collect(const GoalStep& step, const ReachableSet& reachable) const {
    const auto is_collected = [&](int prop) { return reachable.collected()[prop]; };
    if (const auto count = std::ranges::count_if(step.members, is_collected); count < step.count) {
      std::string cause = explain_obstacle(*scenario_, *nav_data_, reachable, seeds_,
                                           *std::ranges::find_if_not(step.members, is_collected));
      if (step.members.size() == 1) return cause;
      return fmt::format("it gets only {} of {}; {}", count, step.members.size(), cause);
    }
    auto spare = std::ssize(step.members) - step.count;
    const TimedHazardCheck hazard_check(*scenario_, *nav_data_, reachable, seeds_);
    for (const int prop : step.members) {
      std::string cause = collected_[prop] ? "" : check_timed_hazards(prop, hazard_check);
      if (!cause.empty() && spare-- == 0) return cause;
    }
    return scenario_->world_def.is_side_view ? check_one_way(step, reachable) : "";
  }

  // Every prop may be reachable, and yet a drop to one may leave no way back to the next.
  std::string check_one_way(const GoalStep& step, const ReachableSet& reachable) const {
    AreaSet needed(nav_data_->area_count());
    int at = seeds_.front();
    int taken = 0;
    for (const int prop : step.members) {
      if (nav_data_->in_reach(at).has(prop)) {
        needed.add(prop);
      } else if (reachable.collected()[prop]) {
        ++taken;  // It was taken before this step, or at the cost of some damage.
      }
    }
    for (; taken < step.count; ++taken) {
      const auto [touch, prop] = least_costly_touch(step, reachable, at, needed);
      if (!touch) {
        return fmt::format("it gets only {} of {} in one life, since it knows no way back from {}",
                           taken, step.members.size(),
                           place_text(nav_data_->graph().node(at).position));
      }
      needed.remove(prop);
      at = touch->to;
    }
    return {};
  }

  std::pair<const Edge*, int> least_costly_touch(const GoalStep& step,
                                                 const ReachableSet& reachable, int at,
                                                 const AreaSet& needed) const {
    std::pair<const Edge*, int> best{};
    int least = INT32_MAX;
    for (const int prop : step.members) {
      if (!needed.has(prop) || !nav_data_->in_reach(at).has(prop)) continue;
      for (const Edge& touch : nav_data_->graph().touches(prop)) {
        if (touch.to == kNowhere || touch.hurts || !reachable.allows(touch)) continue;
        const int lost = nav_data_->lost_by(touch, prop, at, needed);
        if (lost >= least) continue;
        best = {&touch, prop};
        least = lost;
      }
      if (least == 0) break;
    }
    return best;
  }

  const Scenario* scenario_;
  const BotNavData* nav_data_;
  std::vector<int> seeds_;
  std::vector<bool> collected_;
};

}  // namespace

std::vector<Foothold> footholds(const Scenario& scenario) {
  const std::shared_ptr<const BotNavData> nav_data = nav_data_of(scenario);
  const ReachableSet reachable = harmless_reach(scenario, *nav_data);
  const ShortestWays ways(reachable);
  std::vector<Foothold> places;
  for (int index = 0; index < nav_data->graph().size(); ++index) {
    const Node& node = nav_data->graph().node(index);
    if (reachable.has_node(index) && !node.hurts)
      places.push_back(
          {node.position, static_cast<Tick>(ways.cost(index) % kHarmPenalty / kCostPerTick)});
  }
  return places;
}

std::vector<bool> reachable_props(const Scenario& scenario) {
  return harmless_reach(scenario, *nav_data_of(scenario)).collected();
}

Warnings goal_obstacles(const Scenario& scenario) {
  const std::shared_ptr<const BotNavData> nav_data = nav_data_of(scenario);
  const std::vector<Vec>& starts = scenario.player.starts;
  for (const Vec start : std::span(starts).first(std::min(starts.size(), kMaxStartsChecked))) {
    const std::string obstacle = GoalCheck(scenario, *nav_data, start).first_obstacle();
    if (obstacle.empty()) continue;
    return {fmt::format("{}: {}{}", scenario.name,
                        starts.size() > 1 ? "from the start at " + place_text(start) + ", " : "",
                        obstacle)};
  }
  return {};
}

}  // namespace peril
