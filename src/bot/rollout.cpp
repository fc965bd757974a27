#include "bot/rollout.h"

#include "world/hit_shapes.h"

namespace peril {
namespace {

// A rollout goes on past the horizon through a leap or a trap, but no further than this.
constexpr double kLongestSeconds = 12;
// After a leap, foes count for this much longer, since it takes that long to get away again.
constexpr double kEscapeSeconds = 0.1;
// Cutting it fine at a hazard counts for this part of a hit.
constexpr int kHitsPerCloseCall = 9;
// The timing is cut fine within this many deviations of its error.
constexpr double kCloseCallErrors = 2;
// A tree of this many ticks holds most decisions whole, and stays in the processor's cache.
constexpr std::size_t kTreeNodes = 512;

}  // namespace

Rollout::Rollout(const BotNavData& nav_data, const Perception& perception)
    : nav_data_(&nav_data),
      graph_(&nav_data.graph()),
      perception_(&perception),
      horizon_(perception.ticks_in(kHorizonSeconds)),
      longest_(perception.ticks_in(kLongestSeconds)),
      model_(graph_->config(), perception.grid(), /*has_platforms=*/true),
      threats_(perception, *graph_),
      tree_(kTreeNodes) {}

void Rollout::prepare(const PlanContext& context, const Router& router, const Stakes& stakes) {
  const NavConfig& config = graph_->config();
  const Actor& self = perception_->self();
  if (!config.doors.empty()) model_.use(perception_->grid());
  context_ = context;
  context_.route.grid = &model_.grid();
  router_ = &router;
  stakes_ = stakes;
  level_tick_ = perception_->level_tick();
  time_left_ = time_left_at(perception_->grid(), self, level_tick_);
  const int node = graph_->locate(perception_->grid(), self, level_tick_);
  tick_cost_ = node == kNowhere ? kCostPerTick : context.route.search->tick_cost_at(node);
}

bool Rollout::watch_all(const Plan& plan) {
  const Tick ticks = graph_->config().character.falls ? 2 * horizon_ : horizon_;
  const auto far = static_cast<Fixed>(
      std::min<std::int64_t>(std::int64_t{graph_->pace(context_.runs).speed} * ticks, kSkyHeight));
  const Box box = perception_->self().body.box();
  Box range = box.grown({far, std::max(far, nav_data_->jump_height())});
  if (plan.link_index >= 0)
    range = range.joined(Box::around(plan.link.end, graph_->config().half)
                             .grown({nav_data_->stride(), nav_data_->stride()}));
  return watch(range, ticks);
}

bool Rollout::watch(const Box& range, Tick ticks) {
  threats_.gather(stakes_, range, ticks);
  has_traps_ = nav_data_->has_moving_things_in(range);
  tree_.root().state = {perception_->self(), threats_.begin(tree_.reset(threats_.size()))};
  return !threats_.empty() || has_traps_;
}

// `ticks` have been played before this one.
[[gnu::flatten, gnu::noinline]] void Rollout::play_move(const RolloutMove& move, Tick ticks,
                                                        const CharacterState& before,
                                                        RolloutState& state) {
  const Tick tick = perception_->tick() + ticks;
  const Tick level_tick = level_tick_ + ticks + 1;
  CharacterState& player = state.player;
  if (!model_.step(level_tick, move.input, player) || has_fallen_out(model_.grid(), player.body)) {
    state.is_lost = true;
    return;
  }
  if (stakes_.overlooks_edges && move.has_landed && before.grounded && !player.grounded &&
      player.velocity.y >= 0) {
    player = before;
    player.velocity.x = 0;
  }
  const Box box = player.body.box();
  if (!threats_.empty()) threats_.step(tick, before, player, state.encounter);
  state.has_arrived = state.has_arrived || (move.is_touching && router_->is_met_by(box));
  const bool is_safe = threats_.is_safe(tick, player);
  if (!is_safe && graph_->config().hurts(with_fall(box, box.low.y - before.body.box().low.y)))
    state.is_hurt = true;
  // A long fall may end outside the range that is watched.
  if (!has_traps_ && !move.has_landed) return;
  Cost risk = risk_from_traps(box, level_tick, state.is_on_trap);
  // Where the route ends on a trap, there must be time to get off it.
  if (state.is_on_trap && state.has_arrived)
    risk = std::max(risk, risk_from_traps(box, level_tick - 1 + horizon_ / 2, state.is_on_trap));
  if (!is_safe) state.trap_risk = std::max(state.trap_risk, risk);
}

// Returns false if the body is lost.
[[gnu::flatten]] inline bool Rollout::step(Run& run) {
  ++ticks_played_;
  context_.route.tick = level_tick_ + run.ticks;
  RolloutTree::Node& parent = *run.node;
  const RolloutMove move{run.follower.next(context_, parent.state.player),
                         run.follower.has_landed(), run.follower.is_touching()};
  run.node = RolloutTree::find_child(parent, move);
  if (run.node) {
    model_.set_time(context_.route.tick + 1);
  } else {
    run.node = &tree_.add_child(parent, move);
    play_move(move, run.ticks, parent.state.player, run.node->state);
  }
  ++run.ticks;
  return !run.state().is_lost;
}

inline bool Rollout::is_settled(const Run& run) const {
  const RolloutState& state = run.state();
  if (state.has_arrived && router_->ends_episode()) return true;
  if (!state.player.has_footing(graph_->config().character)) return false;
  // After a landing on a trap, there must be time to get off it.
  if (run.follower.is_leap())
    return run.follower.is_done(context_) &&
           (!state.is_on_trap || run.follower.ticks_landed() > horizon_);
  return state.has_arrived || (run.ticks >= horizon_ && !state.is_on_trap);
}

// Whether a body that brakes from here might not stop on its floor.
bool Rollout::may_slide_off(const Run& run) const {
  const CharacterDef& def = graph_->config().character;
  const CharacterState& player = run.state().player;
  if (stakes_.overlooks_edges || has_stopped_at(def, player, 0)) return false;
  const int node = graph_->locate(model_.grid(), player, context_.route.tick + 1);
  if (node == kNowhere) return true;
  const Fixed speed = player.velocity.x;
  const std::int64_t room =
      std::abs(graph_->floor_of(node).ends[speed > 0 ? 1 : 0].x - player.position().x);
  return squared(speed) / std::max(1, def.ground.acceleration) > room;
}

Outlook Rollout::play(const PlanFollower& follower, Cost most_risk) {
  Run run{follower, &tree_.root()};
  model_.set_time(level_tick_);
  const Outlook lost{.time = time_left_, .is_fatal = true};
  Outlook outlook;
  while (run.ticks < longest_ && !is_settled(run)) {
    if (!step(run)) return lost;
    if (outlook.hit_after == 0 && run.state().encounter.has_hit) outlook.hit_after = run.ticks;
    if (const Cost risk = run.state().encounter.sure_risk + run.state().trap_risk; risk > most_risk)
      return {risk, kNoPath};
  }
  const bool has_arrived = run.state().has_arrived;
  const CharacterState& player = run.state().player;
  const Cost left = has_arrived ? 0 : time_left_at(model_.grid(), player, context_.route.tick + 1);
  if (left == kNoPath) return lost;
  // Time counts at the lesser weight of the two ends, so that a step along the route always pays.
  const int end_node = graph_->locate(model_.grid(), player, context_.route.tick + 1);
  const Cost tick_cost = end_node == kNowhere
                             ? tick_cost_
                             : std::min(tick_cost_, context_.route.search->tick_cost_at(end_node));
  outlook.time = run.ticks * tick_cost + left;
  outlook.gains = left == 0 || left < time_left_ - tick_cost;
  const bool has_landed = run.follower.is_leap() && !(has_arrived && router_->ends_episode());
  const bool has_danger = !threats_.empty() || has_traps_;
  const Tick end =
      run.ticks + (has_landed && has_danger ? perception_->ticks_in(kEscapeSeconds) : 0);
  while (run.ticks < end) {
    if (!step(run)) return lost;
  }
  outlook.risk = threats_.risk_of(run.state().encounter) + run.state().trap_risk;
  outlook.culprit = threats_.culprit_of(run.state().encounter);
  if (has_landed && may_slide_off(run) && !brakes_safely(run)) return lost;
  outlook.is_hurt = run.state().is_hurt;
  return outlook;
}

bool Rollout::brakes_safely(Run& run) {
  run.follower.begin({.then = Plan::Step::halt}, {}, {});
  const auto has_stopped = [&](const CharacterState& player) {
    return player.grounded && has_stopped_at(graph_->config().character, player, 0);
  };
  while (run.ticks < longest_ && !has_stopped(run.state().player)) {
    if (!step(run)) return false;
  }
  return true;
}

Cost Rollout::risk_from_traps(const Box& box, Tick tick, bool& is_on_trap) const {
  const WorldDef& def = perception_->def();
  const Tick judged = tick + stakes_.clock_error;
  const Tick spare = std::max(1, rounded(kCloseCallErrors * stakes_.timing_error));
  Cost risk = 0;
  // It would rather not cut it fine, but will where nothing else gets it across.
  const auto weigh = [&](const auto& hurts_at) {
    if (hurts_at(judged)) {
      risk = stakes_.trap_hit;
    } else if (hurts_at(judged - spare) || hurts_at(judged + spare)) {
      risk = std::max(risk, stakes_.trap_hit / kHitsPerCloseCall);
    }
  };
  is_on_trap = false;
  nav_data_->timed_hazards().for_each_at(box, [&](int index) {
    is_on_trap = true;
    weigh([&](Tick at) { return def.props[index].is_on(at); });
  });
  nav_data_->hazard_tracks().for_each_at(box, [&](int index) {
    const Prop& hazard = def.props[index];
    weigh([&](Tick at) {
      const Vec offset = hazard.path.offset_at(at);
      return hazard.is_on(at) && std::ranges::any_of(hazard.boxes, [&](const Box& part) {
               return part.moved(offset).overlaps(box);
             });
    });
  });
  return risk;
}

Cost Rollout::time_left_at(const Grid& grid, const CharacterState& state, Tick tick) const {
  PathSearch& search = *context_.route.search;
  const int node = graph_->locate(grid, state, tick);
  if (node != kNowhere && (context_.rests_at(state.position()) || !search.has_targets())) return 0;
  const Cost cost = search.cost_from(node);
  if (cost == kNoPath || graph_->is_on_platform(node)) return cost;
  // Within a cell, nearer to the next node is better.
  const std::optional<Edge> edge = search.next_edge(node);
  const Vec centre = graph_->node(node).position;
  Vec next = centre;
  if (edge) next = edge->link >= 0 ? graph_->link(*edge).end : graph_->node(edge->to).position;
  const Vec at = state.position();
  const Fixed nearer = graph_->config().character.falls && !state.climbing
                           ? std::abs(next.x - centre.x) - std::abs(next.x - at.x)
                           : length(next - centre) - length(next - at);
  return cost - nearer * search.tick_cost_at(node) / std::max(1, graph_->pace(false).speed);
}

}  // namespace peril
