#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "nav/ways.h"

namespace peril {
namespace {

constexpr int kLongestLeapSeconds = 15;
// A brink is looked for in steps of this part of a cell.
constexpr int kBrinkSteps = 12;
// What people would rather not do costs this much more, in seconds.
constexpr double kJumpSeconds = 0.15;
constexpr double kSwingSeconds = 0.1;
constexpr double kBrinkSeconds = 0.3;  // For taking off from a brink, and for landing on one.

// How a leap turned out.
struct Trial {
  Edge edge;
  bool lands = false;        // At a node, or out of the map.
  bool fell_short = false;   // Of its end, so a farther end would change nothing.
  std::vector<int> touched;  // Areas.
};

}  // namespace

// A node wherever the body can stand or hang. The edges are found by trying leaps from each one.
class SideWays {
 public:
  explicit SideWays(Ways& ways)
      : ways_(&ways),
        ground_(&ways.ground_),
        cell_(ways.frame().cell_size()),
        rise_ticks_(ground_->legs.jump_speed / ground_->legs.gravity.pull),
        has_ladder_(ways.frame().width()) {}

  void build() {
    find_nodes();
    for (from_ = 0; from_ < ways_->size(); ++from_) {
      try_leaps(ground_->open);
      if (!ground_->doors.empty()) try_leaps(ground_->shut);
      for (auto& [key, best] : best_) {
        best.edge.leap = ways_->add_leap(best.leap);
        (best.edge.is_touch ? ways_->touches_[std::get<1>(key)] : ways_->edges_)
            .push_back(best.edge);
      }
      best_.clear();
    }
  }

 private:
  struct Best {
    Edge edge;
    Leap leap;
  };

  // With no footing where the body cannot stay.
  Pose pose_at(const Grid& grid, Vec position) const {
    Pose pose{Body(position, ground_->half)};
    if (!grid.fits(pose.body.box())) return pose;
    pose.flight.grounded = stands(grid, pose.body.box());
    pose.flight.climbing = !pose.flight.grounded && can_climb(grid, pose.body, false);
    return pose;
  }

  bool is_safe_floor(const Grid& grid, Vec from, Vec to) const {
    const Box swept = Box::around(from, ground_->half).joined(Box::around(to, ground_->half));
    return pose_at(grid, to).flight.grounded && !ground_->hurts(swept);
  }

  void find_nodes() {
    const Frame& frame = ways_->frame();
    for (int index = 0; index < frame.size(); ++index) {
      const Cell cell = frame.cell_at(index);
      const Vec at = ways_->position_of(cell);
      if (!pose_at(ground_->open, at).has_footing(ground_->legs) &&
          !pose_at(ground_->shut, at).has_footing(ground_->legs))
        continue;
      if (can_climb(ground_->open, Body(at, ground_->half), true)) has_ladder_[cell.x] = true;
      const Vec left = at - Vec{cell_.x, 0};
      const bool goes_on = cell.x > 0 && ways_->node_of_cell_[index - 1] != kNowhere &&
                           is_safe_floor(ground_->shut, at, left) &&
                           is_safe_floor(ground_->shut, left, at);
      floors_.push_back(goes_on ? floors_.back() : ways_->size());
      ways_->add_node(cell);
    }
  }

  void try_leaps(const Grid& grid) {
    grid_ = &grid;
    const Vec at = ways_->node(from_).position;
    start_ = pose_at(grid, at);
    if (!start_.has_footing(ground_->legs)) return;
    attempt({at, at});
    if (ground_->legs.speed == 0) return;
    for (const int way : {-1, 1}) {
      try_ladder(way);
      const Vec next = at + Vec{way * cell_.x, 0};
      const bool walks = start_.flight.grounded && pose_at(grid, next).flight.grounded;
      if (walks) {
        attempt({.takeoff = at, .end = next, .is_plain = true});
      } else {
        try_drops(way);
      }
      if (rise_ticks_ > 0) try_jumps(way);
    }
  }

  void try_ladder(int downward) {
    if (!can_climb(*grid_, start_.body, downward > 0)) return;
    const Vec at = start_.position();
    const Vec next = at + Vec{0, downward * cell_.y};
    attempt({.takeoff = at,
             .end = next,
             .climbs = true,
             .is_plain = pose_at(*grid_, next).has_footing(ground_->legs)});
  }

  void try_drops(int way) {
    const Vec at = start_.position();
    fan_out({.takeoff = at}, way, 1);
    // Off the edge, then on or back once it has fallen past what was in the way.
    const Tick to_edge = cell_.x / ground_->legs.speed + 1;
    for (const Tick hold : {to_edge, to_edge + ticks_to_fall(2), to_edge + ticks_to_fall(5)}) {
      const Leap leap{.takeoff = at, .swing_x = at.x + way * cell_.x, .swing_ticks = hold};
      fan_out(leap, -way, 0);
      if (hold > to_edge) fan_out(leap, way, 2);
    }
  }

  void try_jumps(int way) {
    const Vec at = start_.position();
    try_jumps_from(at, way, 0);
    if (!start_.flight.grounded) return;
    Vec brink = at;
    const Vec step{way * (cell_.x / kBrinkSteps), 0};
    int steps = 0;
    for (; steps < kBrinkSteps && is_safe_floor(*grid_, brink, brink + step); ++steps)
      brink = brink + step;
    if (steps > 0 && steps < kBrinkSteps) try_jumps_from(brink, way, 1);
  }

  void try_jumps_from(Vec takeoff, int way, int first_column) {
    const Fixed out = start_.position().x + way * cell_.x;
    fan_out({.takeoff = takeoff, .jumps = true}, way, first_column);
    for (const Tick hold : {rise_ticks_ / 2, rise_ticks_ * 3 / 4}) {
      // Straight up before it steers; or out from under a ledge, and back onto it.
      fan_out({.takeoff = takeoff, .swing_x = takeoff.x, .swing_ticks = hold, .jumps = true}, way,
              1);
      if (has_roof(start_.position())) attempt({takeoff, start_.position(), out, hold, true});
    }
  }

  bool has_roof(Vec takeoff) const {
    const Box box = Box::around(takeoff, ground_->half);
    const auto rise = static_cast<Fixed>(std::min<std::int64_t>(
        std::int64_t{ground_->legs.jump_speed} * rise_ticks_ / 2, INT32_MAX / 4));
    return !grid_->fits({box.low - Vec{0, rise}, box.high});
  }

  Tick ticks_to_fall(int cells) const {
    Tick ticks = 0;
    for (std::int64_t fallen = 0; fallen < std::int64_t{cells} * cell_.y && ticks < longest();
         ++ticks)
      fallen += std::min<std::int64_t>(std::int64_t{ground_->legs.gravity.pull} * (ticks + 1),
                                       ground_->legs.gravity.top_speed);
    return ticks;
  }

  Tick longest() const { return kLongestLeapSeconds * ground_->tick_rate; }

  // Tries the leap with its end in each column that way, until it falls short.
  void fan_out(Leap leap, int way, int first_column) {
    const Cell cell = ways_->cell_of(start_.position());
    for (int x = cell.x + way * first_column; x >= 0 && x < ways_->frame().width(); x += way) {
      leap.end = ways_->position_of({x, cell.y});
      leap.climbs = false;
      if (attempt(leap)) return;
      leap.climbs = true;
      if (has_ladder_[x]) attempt(leap);
    }
  }

  // Returns whether it fell short.
  bool attempt(const Leap& leap) {
    Trial trial = rehearse(leap);
    if (!trial.lands) return trial.fell_short;
    Edge& edge = trial.edge;
    // Nobody hops along a floor that they can walk.
    if (edge.to != kNowhere && (leap.is_plain || floors_[edge.to] != floors_[from_]))
      keep(edge.to, edge, leap);
    edge.is_touch = true;
    for (const int area : trial.touched) keep(area, edge, leap);
    return trial.fell_short;
  }

  void keep(int aim, const Edge& edge, const Leap& leap) {
    // Touches that land in different places are all kept, since some of those may be traps.
    const auto [kept, is_new] = best_.try_emplace(
        {edge.is_touch, aim, edge.gate, edge.to == kNowhere ? kNowhere : floors_[edge.to]},
        Best{edge, leap});
    const Edge& other = kept->second.edge;
    if (std::pair(edge.hurts, edge.cost) < std::pair(other.hurts, other.cost))
      kept->second = {edge, leap};
  }

  Trial rehearse(const Leap& leap) {
    Trial trial{{.from = from_, .to = kNowhere}};
    Gate gate{{}, grid_ == &ground_->shut};
    const auto pass = [&](const Box& swept) {
      ground_->doors.for_each_at(gate.wants_shut ? swept.grown({1, 1}) : swept,
                                 [&](int door) { gate.doors.push_back(door); });
    };
    Pose pose = start_;
    Leaper leaper;
    Tick ticks = 0;
    bool is_over = false;
    for (; !is_over && ticks < longest(); ++ticks) {
      const Box before = pose.body.box();
      take_stride(*grid_, ground_->legs, leaper.next(leap, pose), pose.body, pose.flight);
      const Box box = pose.body.box();
      pass(before.joined(box));
      trial.edge.hurts =
          trial.edge.hurts || ground_->hurts(with_fall(box, box.low.y - before.low.y));
      if (leaper.has_taken_off())
        ground_->areas.for_each_at(box, [&](int area) { trial.touched.push_back(area); });
      is_over = leaper.is_over(leap, pose) || has_fallen_out(*grid_, pose.body);
    }
    trial.fell_short = pose.position().x != leap.end.x;
    trial.edge.to = ways_->locate(*grid_, pose);
    trial.lands = is_over && (trial.edge.to != kNowhere || has_fallen_out(*grid_, pose.body));
    if (trial.edge.to != kNowhere) {
      const Vec rest = ways_->node(trial.edge.to).position;
      const Box swept = pose.body.box().joined(Box::around(rest, ground_->half));
      pass(swept);
      trial.edge.hurts = trial.edge.hurts || ground_->hurts(swept);
      ticks += length(rest - pose.position()) / std::max(1, ground_->legs.speed);
    }
    // What touches no shut door was already found with them open.
    if (gate.wants_shut && gate.doors.empty()) trial.lands = false;
    trial.edge.gate = ways_->gate_for(std::move(gate));
    trial.edge.cost = static_cast<std::int32_t>(
        std::min<Cost>(ticks * kCostPerTick + reluctance(leap, pose), INT32_MAX));
    return trial;
  }

  Cost reluctance(const Leap& leap, const Pose& landed) const {
    const bool lands_on_brink = landed.flight.grounded && !stands_firmly(*grid_, landed.body.box());
    const double seconds = (leap.jumps ? kJumpSeconds : 0) +
                           (leap.swing_ticks > 0 ? kSwingSeconds : 0) +
                           (leap.takeoff != start_.position() ? kBrinkSeconds : 0) +
                           (lands_on_brink && !leap.is_plain ? kBrinkSeconds : 0);
    return rounded(seconds * ground_->tick_rate * kCostPerTick);
  }

  Ways* ways_;
  const Ground* ground_;
  Vec cell_;
  Tick rise_ticks_;
  std::vector<bool> has_ladder_;  // For each column.
  std::vector<int> floors_;       // For each node, the first of those that it can safely walk to.

  // Of the node whose leaps are being tried.
  int from_ = 0;
  const Grid* grid_ = nullptr;
  Pose start_;
  std::map<std::tuple<bool, int, int, int>, Best> best_;
};

void build_side_ways(Ways& ways) { SideWays(ways).build(); }

}  // namespace peril
