#include "world/movement.h"

#include "core/limits.h"
#include "nav/visibility_path.h"

namespace peril {
namespace {

constexpr std::array<Angle, kAllMoves> kMoveDegrees{0, 90, 180, 270, 45, 135, 225, 315};

// For the last so many of its own widths, a pursuer goes by the corners of walls, and not by cells.
constexpr int kNearWidths = 12;

// A slimmer target may stand nearer to a wall than its pursuer can.
std::optional<Vec> place_to_fit_by(const Grid& grid, Vec target, Vec half) {
  if (grid.fits(Box::around(target, half))) return target;
  for (const Cell move : kMoves) {
    const Vec place = target + Vec{move.x * half.x / 2, move.y * half.y / 2};
    if (grid.fits(Box::around(place, half))) return place;
  }
  return std::nullopt;
}

std::optional<Vec> near_waypoint(World& world, const Actor& actor, Vec target) {
  const ActorDef& def = world.def_of(actor);
  const Vec half = actor.body.half();
  const auto longest = static_cast<Fixed>(
      std::min<std::int64_t>(std::int64_t{2} * kNearWidths * half.x, kSkyHeight));
  if (def.clearance == kNoClearance ||
      squared_length(target - actor.position()) > squared(longest + half.x + half.y))
    return std::nullopt;
  const Grid& grid = world.planning_grids(actor.slot).grid_numbered(def.grid);
  const std::optional<Vec> end = place_to_fit_by(grid, target, half);
  return end ? visibility_waypoint(grid, half, actor.position(), *end, longest) : std::nullopt;
}

// Steps toward the centre of the next node, and returns how much of the speed is left.
Fixed take_move(const World& world, Actor& actor, int move, Vec point, Fixed speed) {
  const Vec offset = point - actor.position();
  static const auto facings = [] {
    std::array<Facing, kAllMoves> all;
    std::ranges::transform(kMoveDegrees, all.begin(),
                           [](int degrees) { return Facing::of(degrees * kDegree); });
    return all;
  }();
  if (actor.facing != kMoveDegrees[move] * kDegree) actor.face(facings[move]);
  slide_toward(world.grid_for(actor), speed, offset, actor.body);
  actor.move_result = MoveResult::moving;
  return actor.position() == point && offset != Vec{} ? speed - length(offset) : 0;
}

// A slide goes along x and then y, so a long step is split into parts to keep a shot on its line.
bool fly_straight(const Grid& grid, Body& body, Vec step) {
  const Vec cell = grid.layout().cell_size();
  if (2 * std::abs(step.x) < cell.x || 2 * std::abs(step.y) < cell.y) return body.slide(grid, step);
  const std::int64_t parts = std::min(std::int64_t{2} * std::abs(step.x) / cell.x,
                                      std::int64_t{2} * std::abs(step.y) / cell.y) +
                             1;
  const Vec from = body.position();
  for (std::int64_t part = 1; part <= parts; ++part) {
    const Vec to = from + Vec{static_cast<Fixed>(step.x * part / parts),
                              static_cast<Fixed>(step.y * part / parts)};
    if (!body.slide(grid, to - body.position())) return false;
  }
  return true;
}

// Moves an actor that needs no path, or can follow none.
void move_without_path(const World& world, Actor& actor, Vec target, Fixed speed) {
  const Vec offset = offset_to(actor, target);
  actor.face(offset);
  const Body ahead = body_ahead(world.grid(), world.def_of(actor).character.slopes,
                                limited(offset, speed), actor.grounded, actor.body);
  if (actor.grounded && !stands(world.grid(), ahead.box())) {
    actor.move_result = MoveResult::blocked;
  } else {
    move_straight(world, actor, target, speed);
  }
}

}  // namespace

void move_by(const World& world, Actor& actor, Vec step) {
  if (actor.falls) step.y = 0;
  if (world.def_of(actor).goes_anywhere()) {
    constexpr Fixed kFarthest = limits::kCoordinatePixels * kPixel;
    const Vec to = actor.position() + step;
    actor.body.place(
        {std::clamp(to.x, -kFarthest, kFarthest), std::clamp(to.y, -kFarthest, kFarthest)});
    actor.move_result = MoveResult::moving;
  } else {
    const Grid& grid = world.grid_for(actor);
    bool is_free = false;
    if (actor.is_projectile) {
      is_free = fly_straight(grid, actor.body, step);
    } else if (actor.falls && follows_floor(grid, world.def_of(actor).character.slopes)) {
      is_free = walk(grid, world.def_of(actor).character.slopes,
                     {step.x, std::min(actor.velocity.y, 0)}, actor.grounded, actor.body);
    } else {
      is_free = actor.body.slide(grid, step);
    }
    actor.move_result = is_free ? MoveResult::moving : MoveResult::blocked;
  }
}

void move_straight(const World& world, Actor& actor, Vec target, Fixed speed) {
  move_by(world, actor, limited(offset_to(actor, target), speed));
  if (offset_to(actor, target) == Vec{}) actor.move_result = MoveResult::arrived;
}

void move_along_path(World& world, Actor& actor, Vec target, Fixed speed) {
  if (world.def_of(actor).clearance == kNoClearance)
    return move_without_path(world, actor, target, speed);
  const ClearanceGrid& clearance =
      world.planning_grids(actor.slot).clearance_grids()[world.def_of(actor).clearance];
  const Grid& grid = world.planning_grids(actor.slot).grid_numbered(world.def_of(actor).grid);
  int node = clearance.node_of(grid, actor.position());
  const std::optional<int> goal = clearance.nearest_reachable(node, target);
  // An actor on a leash goes as far as it can toward a target that it cannot reach.
  if (!goal && world.def_of(actor).has_leash) return move_without_path(world, actor, target, speed);
  if (!goal) {
    actor.move_result = MoveResult::blocked;
    return;
  }
  while (speed > 0) {
    if (node == *goal) {
      const Vec from = actor.position();
      actor.face(target - from);
      slide_toward(world.grid_for(actor), speed, target - from, actor.body);
      // The actor has arrived once it is as near as its size allows. If it slid on past the node,
      // it would go back and forth for ever.
      if (actor.position() != target && clearance.node_of(grid, actor.position()) != node)
        actor.body.place(from);
      actor.move_result = actor.position() == target || actor.position() == from
                              ? MoveResult::arrived
                              : MoveResult::moving;
      return;
    }
    if (actor.path.from != node || actor.path.to != *goal)
      actor.path.look_up(world.planning_grids(actor.slot).distances(),
                         world.def_of(actor).clearance, node, *goal);
    speed = take_move(world, actor, actor.path.move,
                      clearance.waypoint(grid, actor.position(), node, actor.path.next), speed);
    if (speed > 0) node = clearance.node_of(grid, actor.position());
  }
  if (actor.position() == target) actor.move_result = MoveResult::arrived;
}

void pursue(World& world, Actor& actor, Vec target, Fixed speed) {
  const Vec from = actor.position();
  const std::optional<Vec> waypoint = near_waypoint(world, actor, target);
  if (!waypoint) return move_along_path(world, actor, target, speed);
  actor.face(*waypoint - from);
  // The line is clear of walls, but a slide along x and then y could still catch on a corner.
  const Grid& grid = world.grid_for(actor);
  const Vec step = limited(*waypoint - from, speed);
  if (grid.platforms().empty() && grid.fits(actor.body.box().moved(step))) {
    actor.body.place(from + step);
  } else {
    actor.body.slide(grid, step);
  }
  const bool has_arrived = actor.position() == target || *waypoint == from;
  if (!has_arrived && actor.position() == from) return move_along_path(world, actor, target, speed);
  actor.move_result = has_arrived ? MoveResult::arrived : MoveResult::moving;
}

void move_away(World& world, Actor& actor, Vec threat, Fixed speed) {
  if (world.def_of(actor).clearance == kNoClearance) {
    const Vec toward = offset_to(actor, threat);
    const Heading away = toward == Vec{} ? actor.heading : heading_of(Vec{} - toward);
    move_without_path(world, actor, actor.position() + away.times(speed), speed);
    actor.move_result =
        actor.move_result == MoveResult::blocked ? MoveResult::arrived : MoveResult::moving;
    return;
  }
  const ClearanceGrid& clearance =
      world.planning_grids(actor.slot).clearance_grids()[world.def_of(actor).clearance];
  const Grid& grid = world.grid_for(actor);
  const std::optional<int> source =
      clearance.nearest_reachable(clearance.node_of(grid, actor.position()), threat);
  actor.move_result = MoveResult::arrived;
  while (source && speed > 0) {
    const int node = clearance.node_of(grid, actor.position());
    const PathCost* costs = world.planning_grids(actor.slot)
                                .distances()
                                .reaching(world.def_of(actor).clearance, *source, node);
    int best = -1;
    PathCost farthest = costs[node];
    for (int move = 0; move < kAllMoves; ++move) {
      if (!clearance.allows(node, move) || costs[clearance.after(node, move)] <= farthest) continue;
      farthest = costs[clearance.after(node, move)];
      best = move;
    }
    if (best < 0) return;
    const Vec next = clearance.centre(clearance.after(node, best));
    speed = take_move(world, actor, best, clearance.waypoint(grid, actor.position(), node, next),
                      speed);
  }
}

bool has_path(const DynamicGrid& grids, const ActorDef& def, Vec from, Vec to) {
  if (def.clearance == kNoClearance) return true;
  const ClearanceGrid& clearance = grids.clearance_grids()[def.clearance];
  const std::optional<int> goal =
      clearance.nearest_reachable(clearance.node_of(grids.grid_numbered(def.grid), from), to);
  // A point in an open cell beside a wall counts, though a wide body's centre cannot stand on it.
  const Vec half{clearance.footprint().x * clearance.layout().cell_size().x / 2,
                 clearance.footprint().y * clearance.layout().cell_size().y / 2};
  return goal && Box::around(clearance.centre(*goal), half).contains(to);
}

}  // namespace peril
