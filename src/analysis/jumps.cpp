#include "analysis/jumps.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "sim/flight_tracker.h"

namespace peril {
namespace {

using End = FlightKey::End;
using Flights = std::vector<std::pair<FlightKey, std::int64_t>>;

constexpr std::array kLeadQuantiles{0.1, 0.5, 0.9};

std::optional<std::array<int, 3>> leads_of(const Flights& flights) {
  std::map<int, std::int64_t> counts;
  std::int64_t total = 0;
  for (const auto& [key, count] : flights) {
    if (!key.has_jumped) continue;
    counts[key.lead] += count;
    total += count;
  }
  if (total == 0) return std::nullopt;
  std::array<int, 3> leads{};
  std::int64_t below = 0;
  for (const auto& [lead, count] : counts) {
    for (std::size_t i = 0; i < leads.size(); ++i) {
      if (static_cast<double>(below) < kLeadQuantiles[i] * static_cast<double>(total))
        leads[i] = lead;
    }
    below += count;
  }
  return leads;
}

Cells line_between(Vec from, Vec to, const GridLayout& layout) {
  const Vec size = layout.cell_size();
  const int steps =
      std::max(std::abs(to.x - from.x) / size.x, std::abs(to.y - from.y) / size.y) + 1;
  Cells cells;
  for (int step = 0; step <= steps; ++step) {
    const int cell = layout.nearest_index(
        from + Vec{(to.x - from.x) / steps * step, (to.y - from.y) / steps * step});
    if (cells.empty() || cells.back() != cell) cells.push_back(cell);
  }
  return cells;
}

class JumpReader {
 public:
  JumpReader(const Scenario& scenario, const NavGraph& graph)
      : graph_(&graph), can_run_(scenario.player.abilities.run.speed > 0) {
    for (const Floor& floor : graph.floors()) {
      if (graph.node(floor.nodes.front()).hurts) continue;
      floors_.try_emplace(cell_of_floor(graph, floor), &floor);
      for (const int side : {0, 1}) edges_.try_emplace(jump_from(graph, floor, side), &floor, side);
    }
  }

  std::optional<Jump> read(ObstacleId id, const Flights& flights) const {
    const auto edge = edges_.find(id);
    if (edge == edges_.end()) return std::nullopt;
    const auto [from, side] = edge->second;
    const Floor* to = landing_of(*from, side, flights);
    const Vec start = from->ends[side];
    Jump jump{.direction = side == 0 ? -1 : 1, .edge = start, .leads = leads_of(flights)};
    jump.uses_platform = from->platform != kNoPlatform || (to && to->platform != kNoPlatform);
    const Vec end = to && !jump.uses_platform ? to->bounds.nearest_to(start) : start;
    jump.cells = line_between(start, end, graph_->layout());
    if (to && !jump.uses_platform) {
      jump.gap =
          Vec{std::abs(end.x - start.x) + (from->is_edge[side] ? 2 : -2) * graph_->config().half.x,
              end.y - start.y};
      jump.windows[0] = takeoff_window(*graph_, *from, side, *to, false);
      if (can_run_) jump.windows[1] = takeoff_window(*graph_, *from, side, *to, true);
    }
    std::int64_t runners = 0;
    double jumpers = 0;
    for (const auto& [key, count] : flights) {
      runners += key.runs ? count : -count;
      if (key.end != End::landed) jump.failures[failure_of(key, jump, to)] += count;
      if (key.has_jumped) jumpers += static_cast<double>(count);
      if (key.has_jumped && key.hit_ceiling) jump.head_bumps += static_cast<double>(count);
    }
    jump.head_bumps /= std::max(1.0, jumpers);
    jump.do_most_run = can_run_ && jump.windows[1] && (runners > 0 || !jump.windows[0]);
    return jump;
  }

 private:
  // This is the floor on which most players land. If none does, it is the nearest that they could.
  const Floor* landing_of(const Floor& from, int side, const Flights& flights) const {
    std::map<int, std::int64_t> landings;
    for (const auto& [key, count] : flights) {
      if (key.end == End::landed && floors_.contains(key.cell)) landings[key.cell] += count;
    }
    if (!landings.empty())
      return floors_.at(
          std::ranges::max_element(landings, {}, &decltype(landings)::value_type::second)->first);
    const Floor* nearest = nullptr;
    std::int64_t least = INT64_MAX;
    for (const int node : from.nodes) {
      graph_->for_each_edge_from(node, [&](const Edge& edge) {
        const Vec offset = graph_->node(edge.to).position - from.ends[side];
        if (edge.hurts || (offset.x > 0) != (side == 1) || &graph_->floor_of(edge.to) == &from ||
            squared_length(offset) >= least)
          return;
        nearest = &graph_->floor_of(edge.to);
        least = squared_length(offset);
      });
    }
    return nearest;
  }

  Jump::Failure failure_of(const FlightKey& key, const Jump& jump, const Floor* to) const {
    if (key.end == End::hit) return Jump::kHit;
    if (!key.has_jumped) return Jump::kNoJump;
    if (const std::optional<TakeoffWindow>& window = jump.windows[key.runs ? 1 : 0]) {
      if (key.lead > whole_pixels(window->earliest)) return Jump::kEarly;
      if (!window->has_no_end && key.lead < whole_pixels(window->latest)) return Jump::kLate;
    }
    const Fixed x = graph_->layout().box(graph_->layout().cell_at(key.cell)).centre().x;
    return to && jump.direction * (x - to->bounds.centre().x) > 0 ? Jump::kLong : Jump::kShort;
  }

  const NavGraph* graph_;
  bool can_run_;
  std::map<int, const Floor*> floors_;
  std::map<ObstacleId, std::pair<const Floor*, int>> edges_;  // floor, side
};

}  // namespace

std::map<ObstacleId, Jump> jumps_of(const Scenario& scenario, const NavGraph& graph,
                                    const ObstacleCounts& counts, std::span<const ObstacleId> ids) {
  const JumpReader reader(scenario, graph);
  std::map<ObstacleId, Flights> flights;
  for (const auto& [key, count] : counts.flights) flights[key.jump].emplace_back(key, count);
  std::map<ObstacleId, Jump> jumps;
  for (const ObstacleId id : ids) {
    if (std::optional<Jump> jump = reader.read(id, flights[id])) jumps[id] = std::move(*jump);
  }
  return jumps;
}

}  // namespace peril
