#include "validate/takeoff_window.h"

#include <algorithm>
#include <vector>

#include "nav/leap_targets.h"
#include "nav/leap_trial.h"

namespace peril {
namespace {

// Take-offs are tried this far apart in time, and until this long after the edge.
constexpr double kTakeoffStepSeconds = 0.005;
constexpr double kLatestTakeoffSeconds = 0.5;
constexpr std::size_t kMaxWaysTried = 8;

// A full jump, held on or steered onto the near end, comes first. The graph's own leaps follow,
// since they may take a dash, a second jump or a wall.
std::vector<NavLink> ways_across(const NavGraph& graph, const Floor& from, int side,
                                 const Floor& to) {
  const int direction = side == 0 ? -1 : 1;
  const Tick hold = LegReach(graph, {.press = Leg::Press::jump}, {}).full_hold();
  NavLink full{.kind = NavLink::Kind::leap,
               .end = to.ends[1 - side],
               .direction = direction,
               .grab = graph.grab_box(to),
               .first = {.press = Leg::Press::jump, .hold = hold, .direction = direction}};
  std::vector<NavLink> ways{full};
  full.first.direction = 0;
  full.first.aim = LeapTarget{.bounds = to.bounds}.aim_from(full.end.x, 2 * graph.config().half.x);
  ways.push_back(full);
  for (const int node : from.nodes) {
    graph.for_each_edge_from(node, [&](const Edge& edge) {
      const NavLink& link = graph.link(edge);
      if (ways.size() < kMaxWaysTried && !edge.hurts && &graph.floor_of(edge.to) == &to &&
          link.kind == NavLink::Kind::leap && link.first.press != Leg::Press::none &&
          link.direction != -direction)
        ways.emplace_back(link).direction = direction;
    });
  }
  return ways;
}

}  // namespace

std::optional<TakeoffWindow> takeoff_window(const NavGraph& graph, const Floor& from, int side,
                                            const Floor& to, bool runs) {
  const Pace& pace = graph.pace(runs);
  if (from.platform != kNoPlatform || to.platform != kNoPlatform || from.is_ladder ||
      pace.speed == 0)
    return std::nullopt;
  const int direction = side == 0 ? -1 : 1;
  const double speed = 1.0 * pace.speed * graph.config().tick_rate;  // in a second
  const std::vector<NavLink> ways = ways_across(graph, from, side, to);
  LeapSimulator simulator(graph, /*has_shut_doors=*/false, /*has_platforms=*/false);
  const auto works = [&](Fixed lead) {
    const Fixed x = from.ends[side].x - direction * lead;
    // A body moves in whole ticks, so the run starts a whole number of them from the take-off.
    const Fixed run_up =
        (pace.run_up / pace.speed + 2) * pace.speed + std::max(0, -lead) / pace.speed * pace.speed;
    const Vec start = graph.place_on(
        from, std::clamp(x - direction * run_up, from.bounds.low.x, from.bounds.high.x));
    return std::ranges::any_of(ways, [&](NavLink link) {
      link.takeoff = {x, from.ends[side].y};
      link.runs = runs;
      LeapTrial trial = simulator.start(start, 0);
      simulator.finish(link, trial);
      return !trial.hurts && trial.to != kNowhere && &graph.floor_of(trial.to) == &to;
    });
  };

  const Fixed step = std::max(1, rounded(kTakeoffStepSeconds * speed));
  const Fixed drop = std::max(0, to.bounds.high.y - from.bounds.low.y);
  const Fixed first =
      std::min(from.bounds.high.x - from.bounds.low.x,
               2 * LegReach(graph, {.press = Leg::Press::jump}, {}).across(drop, runs));
  std::optional<TakeoffWindow> widest;
  std::optional<Fixed> earliest;
  for (Fixed lead = first; lead >= -kLatestTakeoffSeconds * speed; lead -= step) {
    earliest = works(lead) ? earliest.value_or(lead) : std::optional<Fixed>();
    if (!earliest) continue;
    const double seconds = (*earliest - lead + step) / speed;
    if (!widest || seconds > widest->seconds) widest = {*earliest, lead, seconds};
  }
  if (earliest) return TakeoffWindow{.earliest = *earliest, .has_no_end = true};
  return widest;
}

}  // namespace peril
