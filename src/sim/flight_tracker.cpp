#include "sim/flight_tracker.h"

#include <cstdlib>

namespace peril {
namespace {

// A body that has not yet touched a small hazard may stand in its cell, though on the floor beside
// it.
int safe_node_by(const NavGraph& graph, Vec position, int node) {
  if (node == kNowhere || !graph.node(node).hurts) return node;
  int nearest = kNowhere;
  std::int64_t least = INT64_MAX;
  graph.for_each_node_near(position, {1, 0}, [&](int other) {
    const std::int64_t distance = squared_length(graph.node(other).position - position);
    if (graph.node(other).hurts || distance >= least) return;
    nearest = other;
    least = distance;
  });
  return nearest;
}

}  // namespace

ObstacleId jump_from(const NavGraph& graph, const Floor& floor, int side) {
  const bool is_platform = floor.platform != kNoPlatform;
  const int number =
      2 * (is_platform ? floor.platform : graph.layout().nearest_index(floor.ends[side])) + side;
  return {ObstacleId::Kind::jump, is_platform ? ~number : number};
}

int cell_of_floor(const NavGraph& graph, const Floor& floor) {
  const Floor& first = floor.platform == kNoPlatform
                           ? floor
                           : graph.floor_of(graph.nodes_of_platform(floor.platform).front());
  return graph.layout().nearest_index(graph.node(first.nodes.front()).position);
}

std::optional<FlightTracker> FlightTracker::begin(const NavGraph& graph, const World& world) {
  const Actor& player = world.player();
  const Vec from = player.position() - player.last_move;
  const int node = safe_node_by(
      graph, from,
      graph.locate(world.grid(), state_at_rest(world.grid(), Body(from, player.body.half())),
                   world.level_tick()));
  if (node == kNowhere) return std::nullopt;
  FlightTracker flight(graph, graph.floor_of(node));
  flight.ends_ = flight.floor_->ends;
  if (const int platform = flight.floor_->platform; platform != kNoPlatform) {
    const MotionPath& path = graph.config().platforms[platform].path;
    for (Vec& end : flight.ends_)
      end = end + path.offset_at(world.level_tick()) - path.offset_at(flight.floor_->tick);
  }
  flight.takeoff_x_ = from.x;
  return flight;
}

// A jump or a dash that comes after the edge is still the take-off, if it is the first.
void FlightTracker::follow(const World& world) {
  const Actor& player = world.player();
  position_ = player.position();
  cell_ = graph_->layout().nearest_index(position_);
  if (!has_jumped_) {
    has_jumped_ = player.last_move.y < 0 || player.moves.was_dashing;
    if (has_jumped_) takeoff_x_ = position_.x - player.last_move.x;
    runs_ = !player.moves.was_dashing &&
            2 * std::abs(player.last_move.x) > graph_->pace(false).speed + graph_->pace(true).speed;
  }
  hit_ceiling_ = hit_ceiling_ || player.hit_ceiling;
  has_landed_ = player.has_footing(graph_->config().character);
  const int node = graph_->locate(world.grid(), player, world.level_tick());
  if (node != kNowhere && !graph_->node(node).hurts)
    cell_ = cell_of_floor(*graph_, graph_->floor_of(node));
}

// A body that has come back under its floor left it by the nearer end.
std::optional<int> FlightTracker::side() const {
  const auto [left, right] = ends_;
  const bool is_under = floor_->platform == kNoPlatform &&
                        position_.y > floor_->bounds.high.y + graph_->config().half.y;
  if (position_.x >= left.x && position_.x <= right.x && !is_under) return std::nullopt;
  return position_.x - left.x > right.x - position_.x ? 1 : 0;
}

ObstacleId FlightTracker::jump() const {
  const std::optional<int> end = side();
  return end ? jump_from(*graph_, *floor_, *end) : ObstacleId();
}

FlightKey FlightTracker::key(FlightKey::End end) const {
  const int way = side().value_or(0);
  const Fixed lead = (way == 1 ? 1 : -1) * (ends_[way].x - takeoff_x_);
  return {jump(), has_jumped_, runs_, hit_ceiling_, has_jumped_ ? whole_pixels(lead) : 0,
          end,    cell_};
}

}  // namespace peril
