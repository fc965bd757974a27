#include "validate/reachable_set.h"

#include "nav/forward_model.h"
#include "nav/node_heap.h"

namespace peril {
namespace {

constexpr double kMaxFallSeconds = 120;

}  // namespace

ReachableSet::ReachableSet(const Scenario& scenario, const BotNavData& nav_data,
                           const std::vector<int>& seeds, std::vector<bool> collected,
                           Options options)
    : scenario_(&scenario),
      graph_(&nav_data.graph()),
      options_(options),
      seeds_(seeds),
      collected_(std::move(collected)) {
  flood();
  while (collect_props()) flood();
}

bool ReachableSet::is_open(int door) const {
  if (options_.opens_all) return door != options_.shut_door;
  return scenario_->world_def.props[door].is_unlocked([&](int need) { return collected_[need]; });
}

bool ReachableSet::allows(const Edge& edge) const {
  if (!has_node(edge.from)) return false;
  const auto leaves_bad_start = [&] {
    return graph_->node(edge.from).hurts && std::ranges::count(seeds_, edge.from) > 0;
  };
  if (edge.hurts && !options_.takes_harm && !leaves_bad_start()) return false;
  const DoorCondition& door_condition = graph_->door_conditions()[edge.door_condition];
  return std::ranges::all_of(door_condition.doors, [&](int door) {
    return door_condition.wants_shut
               ? !scenario_->world_def.props[door].is_unlocked([](int) { return false; })
               : is_open(door);
  });
}

[[gnu::flatten]] void ReachableSet::flood() {
  is_reached_.assign(graph_->size(), false);
  std::vector<int> stack;
  const auto reach = [&](int node) {
    is_reached_[node] = true;
    stack.push_back(node);
  };
  std::ranges::for_each(seeds_, reach);
  while (!stack.empty()) {
    const int node = stack.back();
    stack.pop_back();
    graph_->for_each_edge_from(node, [&](const Edge& edge) {
      if (!is_reached_[edge.to] && allows(edge)) reach(edge.to);
    });
  }
}

// Collects every prop in reach, and returns whether that opens a door.
bool ReachableSet::collect_props() {
  const auto open_doors = [&] {
    return std::ranges::count_if(scenario_->world_def.doors,
                                 [&](int door) { return is_open(door); });
  };
  const auto before = open_doors();
  for (int prop = 0; prop < std::ssize(collected_); ++prop)
    collected_[prop] = collected_[prop] || can_touch(prop);
  return open_doors() > before;
}

bool ReachableSet::can_touch(int area, bool is_last) const {
  return std::ranges::any_of(graph_->touches(area), [&](const Edge& touch) {
    return allows(touch) && (is_last || touch.to != kNowhere);
  });
}

ShortestWays::ShortestWays(const ReachableSet& reachable)
    : reachable_(&reachable),
      costs_(reachable.graph().size(), kNoPath),
      parent_edges_(reachable.graph().size(), kNoEdge) {
  NodeHeap frontier;
  for (const int seed : reachable.seeds()) frontier.push(costs_[seed] = 0, seed);
  while (!frontier.empty()) {
    const Cost so_far = frontier.least_cost();
    const int node = frontier.pop();
    if (so_far > costs_[node]) continue;
    reachable.graph().for_each_edge_from(node, [&](const Edge& edge) {
      const Cost cost = so_far + edge.cost + (edge.hurts ? kHarmPenalty : 0);
      if (cost >= costs_[edge.to] || !reachable.allows(edge)) return;
      parent_edges_[edge.to] = edge.id;
      frontier.push(costs_[edge.to] = cost, edge.to);
    });
  }
}

std::vector<Edge> ShortestWays::path_to(int area) const {
  const NavGraph& graph = reachable_->graph();
  std::vector<Edge> path;
  for (const Edge& touch : graph.touches(area)) {
    if (reachable_->allows(touch) && touch.to != kNowhere &&
        (path.empty() || costs_[touch.from] < costs_[path.front().from]))
      path = {touch};
  }
  while (!path.empty() && parent_edges_[path.back().from] != kNoEdge)
    path.push_back(graph.edge(parent_edges_[path.back().from]));
  std::ranges::reverse(path);
  return path;
}

std::vector<int> landing_nodes(const BotNavData& nav_data, Vec start) {
  const NavConfig& config = nav_data.graph().config();
  ForwardModel model(config, config.shut, /*has_platforms=*/true);
  std::vector<int> nodes;
  // Steering in the air is tried only if a straight fall finds no safe node.
  for (const Fixed across : {0, config.character.speed, -config.character.speed}) {
    CharacterState state{Body(start, config.half)};
    model.set_time(0);
    Tick tick = 0;
    while (tick < config.ticks_in(kMaxFallSeconds) && !state.has_footing(config.character) &&
           !has_fallen_out(config.shut, state.body))
      model.step(++tick, {{across, 0}}, state);
    const int node = nav_data.graph().locate(model.grid(), state, tick);
    if (node != kNowhere) nodes.push_back(node);
    if (across == 0 && node != kNowhere && !nav_data.graph().node(node).hurts) break;
  }
  return nodes;
}

}  // namespace peril
