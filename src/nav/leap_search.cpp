#include "nav/leap_search.h"

namespace peril {
namespace {

using Press = Leg::Press;

// Take-offs are tried about this far apart in time, or half a body apart if that is more.
constexpr double kTakeoffSeconds = 0.1;
// Moves in the air are tried from the ends of a floor, and from one in this many other take-offs.
constexpr int kTakeoffsPerBranch = 4;
// A landing is aimed this far in time from the ends of its floor.
constexpr double kInsetSeconds = 0.2;
// Targets are sought this many body heights down from an edge, and a quarter of it from elsewhere.
constexpr int kDepthHeights = 40;
// This many leaps to one target are compared, unless one of them is easy.
constexpr int kLeapsFromNode = 4;
constexpr int kLeapsWithBranches = 24;
// A leap to a platform begins this long before the platform gets to its place.
constexpr double kBoardingSeconds = 0.5;
// Two platforms with different periods are tried in this many rounds.
constexpr int kRounds = 12;
// A platform is sought with moves in the air from up to this many jumps away.
constexpr int kJumpsToPlatform = 3;

}  // namespace

const NavLink& LeapSearch::Launch::with_last(const Leg& leg) {
  legs.back() = leg;
  link.first = legs.front();
  link.later = std::span(legs).subspan(1);
  return link;
}

LeapSearch::LeapSearch(const NavGraph& graph, int floor, LeapCollector& collector)
    : graph_(&graph),
      config_(&graph.config()),
      index_(floor),
      floor_(&graph.floors()[floor]),
      collector_(&collector) {}

// Take-offs are measured from the floor's ends, so that they do not depend on the size of a cell.
// The ends come first, since the longest leaps start there.
std::vector<LeapSearch::Takeoff> LeapSearch::takeoffs() const {
  std::vector<Takeoff> list;
  const Fixed spacing = std::max(
      config_->half.x, rounded(kTakeoffSeconds * config_->tick_rate * graph_->pace(false).speed));
  const Fixed length = floor_->ends[1].x - floor_->ends[0].x;
  for (int step = 0; !floor_->is_ladder && std::int64_t{2} * step * spacing <= length; ++step) {
    for (const int end : {-1, 1}) {
      const int side = end > 0 ? 1 : 0;
      const Vec at = step == 0
                         ? floor_->ends[side]
                         : graph_->place_on(*floor_, floor_->ends[side].x - end * step * spacing);
      list.push_back({{static_cast<int>(list.size()), graph_->nearest_node_on(*floor_, at.x)},
                      at,
                      step == 0 ? end : 0,
                      step == 0 && floor_->is_edge[side],
                      step % kTakeoffsPerBranch == 0});
    }
  }
  // An opening overhead may be only as wide as a cell.
  const Vec cell = graph_->layout().cell_size();
  const int stride = std::max(1, spacing / (floor_->is_ladder ? cell.y : cell.x));
  for (int i = 0; i < std::ssize(floor_->nodes); i += stride) {
    list.push_back({.source = {static_cast<int>(list.size()), floor_->nodes[i]},
                    .position = graph_->node(floor_->nodes[i]).position,
                    .branches = floor_->is_ladder && i % kTakeoffsPerBranch == 0,
                    .only_stands = true});
  }
  return list;
}

std::optional<LeapSearch::Launch> LeapSearch::launch_from(const Takeoff& takeoff, const Leg& leg,
                                                          int direction, bool runs, Tick tick) {
  const Fixed origin = floor_->platform == kNoPlatform ? 0 : floor_->bounds.centre().x;
  const bool steps_off = leg.press == Press::none;
  Launch launch{takeoff.source,
                {.kind = NavLink::Kind::leap,
                 .takeoff = takeoff.position + Vec{(steps_off ? direction : 0) - origin, 0},
                 .end = {0, INT32_MAX},
                 .direction = direction,
                 .runs = runs,
                 .from_platform = floor_->platform},
                {leg}};
  launch.legs.front().start = takeoff.position;
  launch.legs.front().aim = takeoff.position.x;
  launch.with_last(launch.legs.front());
  // The run-up has room for a take-off that comes early.
  const Pace pace = graph_->pace(runs);
  const Fixed early = rounded((kTriedErrors.back() * config_->tick_rate + 1) * pace.speed);
  const Fixed length = pace.run_up + early;
  const Fixed inset = std::min(config_->half.x, (floor_->ends[1].x - floor_->ends[0].x) / 4);
  Fixed x = std::clamp(takeoff.position.x - direction * length, floor_->ends[0].x + inset,
                       floor_->ends[1].x - inset);
  if (direction * (takeoff.position.x - x) <= 0) x = takeoff.position.x;
  // The second round moves the run-up on, so that a step ends just short of the take-off.
  const Fixed spare = 2 * config_->character.stop_speed + config_->character.ground.acceleration;
  for (int round = 0; round < 2; ++round) {
    launch.start = simulator_->start(
        x == takeoff.position.x ? takeoff.position : graph_->place_on(*floor_, x), tick);
    launch.link.run_up = launch.start.state.position().x - origin;
    if (!steps_off) simulator_->run_up(launch.link, early, launch.start);
    launch.trial = launch.start;
    if (!steps_off) simulator_->run_up(launch.link, 0, launch.trial);
    const Fixed short_by =
        direction * (takeoff.position.x - launch.trial.state.position().x) - spare;
    if (steps_off || takeoff.end != direction || short_by <= 0 || origin != 0) break;
    x += direction * short_by;
  }
  if (launch.trial.is_over) return std::nullopt;
  return launch;
}

// A body with momentum cannot stop on the very edge.
LeapSearch::Takeoff LeapSearch::firm(Takeoff takeoff) const {
  if (!takeoff.is_edge || config_->character.ground.acceleration == kInstant) return takeoff;
  const Fixed inset = std::min(config_->half.x / 2, (floor_->ends[1].x - floor_->ends[0].x) / 2);
  takeoff.position = graph_->place_on(*floor_, takeoff.position.x - takeoff.end * inset);
  return takeoff;
}

// The simplest come first.
std::vector<LeapSearch::Launch> LeapSearch::launches_from(const Takeoff& takeoff, Tick tick) {
  const CharacterDef& def = config_->character;
  std::vector<Launch> launches;
  const auto add = [&](const Takeoff& from, const Leg& leg, int direction, bool runs) {
    if (std::optional<Launch> launch = launch_from(from, leg, direction, runs, tick))
      launches.push_back(std::move(*launch));
  };
  const Leg jump{.press = Press::jump};
  const bool jumps = def.jump_speed > 0;
  for (const bool runs : {false, true}) {
    if (runs && def.run.speed == 0) break;
    if (takeoff.is_edge) add(takeoff, {}, takeoff.end, runs);
    for (const int direction : {-1, 1}) {
      if (jumps && !takeoff.only_stands && takeoff.end != -direction)
        add(takeoff, jump, direction, runs);
    }
    if (jumps && (!runs || floor_->is_ladder)) add(firm(takeoff), jump, 0, runs);
  }
  if (def.drop_through != DropThrough::never && takeoff.only_stands &&
      Body(takeoff.position, config_->half).can_slide(config_->open, {0, config_->half.y / 2}))
    add(takeoff, {.press = Press::drop}, 0, false);
  if (!takeoff.is_edge) return launches;
  if (jumps && def.jump.coyote_ticks > 1) {
    Takeoff late = takeoff;
    late.position.x += takeoff.end * (def.jump.coyote_ticks - 1) * graph_->pace(true).speed;
    add(late, jump, takeoff.end, def.run.speed > 0);
  }
  if (def.dash.speed > 0)
    add(takeoff, {.press = Press::dash, .dash = {takeoff.end, 0}}, takeoff.end, false);
  return launches;
}

LeapCollector::Progress LeapSearch::progress(int takeoff, const LeapTarget& target) const {
  return target.area == kNowhere ? collector_->to_floor(takeoff, target.floor)
                                 : collector_->to_area(takeoff, target.area);
}

// Leaves out what cannot work, or what another launch from this take-off does as well.
bool LeapSearch::suits(const Launch& launch, const Takeoff& takeoff,
                       const LeapTarget& target) const {
  const Vec at = takeoff.position;
  const Leg& leg = launch.legs.front();
  const int way = sign(target.bounds.nearest_to(at).x - at.x);
  const bool is_below = target.bounds.low.y > floor_->bounds.high.y;
  if (target.needs_run && !launch.link.runs) return false;
  if (leg.press == Press::drop) return is_below;
  if (leg.press == Press::none) return !launch.link.runs || way == takeoff.end;
  if (is_below && !floor_->is_ladder && target.bounds.low.x >= floor_->bounds.low.x &&
      target.bounds.high.x <= floor_->bounds.high.x)
    return false;
  if (launch.link.direction != 0) return way == launch.link.direction;
  if (floor_->is_ladder) return true;
  if (way == 0) return !is_below && (takeoff.only_stands || takeoff.end != 0);
  return !takeoff.only_stands && (has_momentum(config_->character) || way == -takeoff.end);
}

// The simplest come first.
std::vector<Leg> LeapSearch::ways_to(const Launch& launch, const LeapTarget& target,
                                     const LegReach& reach) const {
  const CharacterDef& def = config_->character;
  const Leg& open = launch.legs.back();
  const Vec at = open.start;
  const Fixed speed = std::max(1, graph_->pace(launch.link.runs).speed);
  const Fixed aim = target.aim_from(at.x, rounded(kInsetSeconds * config_->tick_rate * speed));
  const int way = sign(aim - at.x);
  const Tick rise = reach.rise_ticks();
  const Tick full = open.press == Press::jump ? reach.full_hold() : 0;
  const Fixed origin = launch.link.to_platform == kNoPlatform ? 0 : target.bounds.centre().x;
  std::vector<Leg> ways;
  const auto add = [&](Tick hold, int swing, Tick swing_ticks, int direction, Fixed x) {
    Leg& leg = ways.emplace_back(open);
    leg.hold = hold;
    leg.swing = swing;
    leg.swing_ticks = swing_ticks;
    leg.direction = direction;
    leg.aim = x - origin;
  };
  if (way != 0) add(full, 0, 0, way, aim);
  add(full, 0, 0, 0, aim);
  // A body that brakes for its aim may fall short of it.
  if (way != 0 && def.air.acceleration != kInstant)
    add(full, 0, 0, 0, aim + way * graph_->pace(false).run_up / 4);
  const bool may_hop = full > 0 && can_vary_jump(def) && way != 0;
  const auto add_hops = [&](Tick hold) {
    add(std::max(1, hold), 0, 0, way, aim);
    add(std::max(1, hold), 0, 0, 0, aim);
  };
  if (may_hop) {
    add_hops(rise / 2);
    add_hops(rise / 5);
  }
  const bool is_above = target.bounds.high.y < at.y;
  const Tick step_out = 2 * config_->half.x / speed + 1;
  const Tick fall = std::max(rise, config_->ticks_in(kBoardingSeconds));
  // These go straight up or down before they steer.
  const bool may_steer_late = way != 0 && (full == 0 || is_above);
  const Tick scale = full == 0 ? fall : rise;
  for (const Tick ticks : {fall / 2, fall * 3 / 4}) {
    if (may_steer_late) add(full, 0, ticks * scale / fall, 0, aim);
  }
  if (way != 0 && full > 0) add(full, 0, rise / 4, way, aim);
  // These swing out from under a ledge, or past one, and come back.
  const int out = at.x - floor_->bounds.low.x < floor_->bounds.high.x - at.x ? -1 : 1;
  const bool is_at_end =
      launch.legs.size() > 1 || std::abs(at.x - floor_->ends[out > 0 ? 1 : 0].x) <= config_->half.x;
  if (is_at_end && way != out && target.area == kNowhere) {
    for (const Tick ticks : {step_out, fall / 3, fall / 2}) add(full, out, ticks, 0, aim);
  }
  // These touch an area, and return to the take-off.
  if (target.area != kNowhere && way != 0) {
    const Tick ticks = std::abs(target.aim_from(at.x, config_->half.x) - at.x) / speed + 1;
    add(full, way, ticks, 0, origin + graph_->node(launch.source.node).position.x);
  }
  return ways;
}

void LeapSearch::aim(Launch& launch, const LeapTarget& target, const LegReach& reach) {
  const bool is_branch = launch.legs.size() > 1;
  const auto is_done = [&] {
    const auto [found, is_easy] = progress(is_branch ? kNowhere : launch.source.takeoff, target);
    return is_easy || found >= (is_branch ? kLeapsWithBranches : kLeapsFromNode);
  };
  if (is_done()) return;
  const Floor* floor = target.floor == kNowhere ? nullptr : &graph_->floors()[target.floor];
  launch.link.to_platform = floor ? floor->platform : kNoPlatform;
  launch.link.grab = floor ? graph_->grab_box(*floor) : Box{};
  const Leg open = launch.legs.back();
  for (const Leg& leg : ways_to(launch, target, reach)) {
    LeapTrial trial = launch.trial;
    simulator_->finish(launch.with_last(leg), trial);
    collector_->offer(*simulator_, launch.source, launch.link, launch.start, trial, target.floor);
    if (is_done()) break;
  }
  launch.legs.back() = open;
  launch.link.to_platform = kNoPlatform;
  launch.link.grab = {};
}

bool LeapSearch::is_wanted(const LeapTarget& target) const {
  if (only_floor_ != kNowhere) return target.floor == only_floor_;
  return target.floor == kNowhere || graph_->floors()[target.floor].platform == kNoPlatform;
}

// A body that cannot jump may still dash.
std::vector<LeapTarget> LeapSearch::targets_from(const Takeoff& takeoff) const {
  const CharacterDef& def = config_->character;
  const Leg farthest{.press =
                         def.jump_speed == 0 && def.dash.speed > 0 ? Press::dash : Press::jump};
  return LegReach(*graph_, farthest, {Body(takeoff.position, config_->half)})
      .targets(2 * config_->half.y * (takeoff.is_edge ? kDepthHeights : kDepthHeights / 4), index_);
}

void LeapSearch::search_from(const Takeoff& takeoff, Tick tick) {
  std::vector<LeapTarget> targets = targets_from(takeoff);
  std::erase_if(targets, [&](const LeapTarget& target) { return !is_wanted(target); });
  if (targets.empty() && !takeoff.branches) return;
  for (Launch& launch : launches_from(takeoff, tick)) {
    const LegReach reach(*graph_, launch.legs.front(), launch.trial.state);
    for (const LeapTarget& target : targets) {
      if (suits(launch, takeoff, target)) aim(launch, target, reach);
    }
    if (takeoff.branches || launch.legs.front().press == Press::drop) branch(launch);
  }
}

void LeapSearch::search(LeapSimulator& simulator) {
  simulator_ = &simulator;
  for (const Takeoff& takeoff : takeoffs()) search_from(takeoff, floor_->tick);
  search_branches();
}

// The leap begins so that the platform is at that place of its round `lead` later.
void LeapSearch::search_onto(int floor, const Takeoff& takeoff, Tick lead) {
  const Floor& other = graph_->floors()[floor];
  const Tick other_period = config_->platforms[other.platform].path.period();
  const Tick period =
      floor_->platform == kNoPlatform ? 0 : config_->platforms[floor_->platform].path.period();
  only_floor_ = floor;
  for (int round = 0; round < (period == 0 || period == other_period ? 1 : kRounds); ++round) {
    const Tick tick =
        period == 0 ? other.tick + other_period - lead : floor_->tick + round * period;
    if (graph_->node(graph_->node_on_platform(other.platform, tick + lead)).floor != floor)
      continue;
    search_from(takeoff, tick);
    search_branches();
  }
  only_floor_ = kNowhere;
}

void LeapSearch::search_onto_platforms(LeapSimulator& simulator) {
  simulator_ = &simulator;
  const auto is_other_platform = [&](int floor) {
    const int platform = floor == kNowhere ? kNoPlatform : graph_->floors()[floor].platform;
    return platform != kNoPlatform && platform != floor_->platform;
  };
  const Tick lead = config_->ticks_in(kBoardingSeconds);
  for (Takeoff takeoff : takeoffs()) {
    takeoff.branches = false;
    for (const LeapTarget& target : targets_from(takeoff)) {
      if (is_other_platform(target.floor)) search_onto(target.floor, takeoff, lead);
    }
  }
  // Moves in the air are tried only for a platform that no plain leap gets to easily, and only at
  // the place where it comes nearest.
  for (const Takeoff& takeoff : takeoffs()) {
    for (int platform = 0; takeoff.end != 0 && platform < std::ssize(config_->platforms);
         ++platform) {
      const int floor = nearest_place_of(platform, takeoff.position);
      if (is_other_platform(floor) && !collector_->to_floor(kNowhere, floor).is_easy)
        search_onto(floor, takeoff, 2 * lead);
    }
  }
}

// Returns kNowhere if the platform stays too far off to be worth trying.
int LeapSearch::nearest_place_of(int platform, Vec position) const {
  const LegReach jump(*graph_, {.press = Press::jump}, {});
  std::int64_t least =
      squared(std::int64_t{kJumpsToPlatform} * std::max(jump.across(0, true), jump.rise()));
  int nearest = kNowhere;
  for (const int node : graph_->nodes_of_platform(platform)) {
    const std::int64_t distance =
        squared_length(graph_->floor_of(node).bounds.nearest_to(position) - position);
    if (distance >= least) continue;
    least = distance;
    nearest = graph_->node(node).floor;
  }
  return nearest;
}

}  // namespace peril
