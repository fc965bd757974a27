#include "sim/shortcuts/shortcuts.h"

#include <bit>
#include <utility>

#include "character/slopes.h"
#include "world/damage.h"
#include "world/screen.h"

namespace peril {

Shortcuts::Shortcuts(World& world, Interpreter& interpreter, std::span<const Archetype> archetypes,
                     Fixed player_top_speed)
    : world_(&world), interpreter_(&interpreter), player_top_speed_(player_top_speed) {
  archetypes_.reserve(archetypes.size());
  for (const Archetype& archetype : archetypes)
    archetypes_.push_back({FastForwardProgram(archetype, world.def()),
                           CacheProgram(*archetype.program, world.def().player_rules.loudest)});
  // A body that follows the floor has no top speed along y.
  const bool has_top_speeds = std::ranges::none_of(world.actor_defs(), [&](const ActorDef& def) {
    return follows_floor(world.def().grid, def.character.slopes);
  });
  may_fast_forward_ =
      has_top_speeds && std::ranges::any_of(archetypes_, [](const Analysis& analysis) {
        return analysis.fast_forward.is_possible();
      });
}

void Shortcuts::reset(std::size_t placed) {
  is_deferring_ = false;
  state_->fast_forwards.assign(placed, {});
  state_->caches.assign(placed, {});
  state_->wake_gap = -1;
}

void Shortcuts::reserve(std::size_t slots) {
  if (slots <= state_->caches.size()) return;
  state_->fast_forwards.resize(slots);
  state_->caches.resize(slots);
}

void Shortcuts::wake_enemies() {
  const Box screen = screen_of(*world_);
  const Vec moved = screen.low - state_->screen_corner;
  // A platform can carry a sleeper to the screen.
  if (std::max(std::abs(moved.x), std::abs(moved.y)) <= state_->wake_gap &&
      world_->def().platforms.empty())
    return;
  state_->screen_corner = screen.low;
  state_->wake_gap = peril::wake_enemies(*world_, screen);
}

// An enemy that can hurt only the player needs no test of contact until the two could have met.
// Returns whether it needs one now.
bool Shortcuts::bound_contact(const Actor& enemy, FastForward& skip, Tick tick) const {
  const Body& player = world_->player().body;
  const Vec apart = enemy.position() - player.position();
  const Vec reach = enemy.body.half() + player.half();
  const Fixed gap = std::max(std::abs(apart.x) - reach.x, std::abs(apart.y) - reach.y);
  const auto ticks_apart = static_cast<Tick>(gap * skip.ticks_per_unit_closer);
  if (ticks_apart <= 0 || can_hurt_enemies(*world_, enemy)) return true;
  if (!skip.squared_range)
    skip.no_contact_until = tick + std::min(skip.last_tick - tick, ticks_apart);
  return false;
}

bool Shortcuts::skip_turn(Actor& enemy, FastForward& skip, Tick tick) {
  if (tick <= skip.last_tick) {
    if (skip.is_disturbed(enemy, world_->player().position())) return false;
    enemy.body.shift(skip.step);
    enemy.last_move = skip.step;
  } else {
    if (!skip.is_on() || !skip.can_fuse) return false;
    if (!archetypes_[enemy.def].fast_forward.run_fused_turn(interpreter_->select(enemy), skip,
                                                            rest_of_turn_)) {
      is_turn_begun_ = true;
      return false;
    }
    enemy.last_move = {};
  }
  if (bound_contact(enemy, skip, tick)) attack_by_touch(*world_, enemy);
  return true;
}

void Shortcuts::schedule(std::size_t place, const FastForward& skip, Tick tick) {
  moved_at_[place] = tick;
  const Tick due = std::clamp(skip.no_contact_until, tick, tick + kMaxDeferredTicks - 1) + 1;
  due_[static_cast<std::size_t>(due) % due_.size()] |= std::uint64_t{1} << place;
}

[[gnu::flatten]] void Shortcuts::schedule_all() {
  const std::span<const Slot> order = world_->awake();
  const auto is_on = [&](Slot slot) { return state_->fast_forwards[slot].is_on(); };
  // A signal lasts for one tick, so that tick must be played.
  const WorldState& now = world_->state();
  if (order.size() > kMaxDeferredPlaces || world_->has_sleepers() ||
      !std::ranges::all_of(order.subspan(1), is_on) || !now.signals_sent.empty() ||
      !now.signals_heard.empty())
    return;
  const Tick tick = world_->tick();
  is_deferring_ = true;
  due_.fill(0);
  for (std::size_t place = 1; place < order.size(); ++place)
    schedule(place, state_->fast_forwards[order[place]], tick);
}

// The enemies from `first_waiting` on have yet to take their turn in that tick.
void Shortcuts::shift_deferred(Tick tick, std::size_t first_waiting) {
  const std::span<const Slot> order = world_->awake();
  for (std::size_t place = 1; place < order.size(); ++place) {
    const Vec step = state_->fast_forwards[order[place]].step;
    const Tick ticks =
        tick - std::exchange(moved_at_[place], tick) - (place >= first_waiting ? 1 : 0);
    world_->actor(order[place]).body.shift({step.x * ticks, step.y * ticks});
  }
}

void Shortcuts::end_deferring(Tick tick, std::size_t first_waiting) {
  shift_deferred(tick, first_waiting);
  is_deferring_ = false;
}

// Returns the place from which the turns must be taken one by one.
[[gnu::flatten]] std::size_t Shortcuts::skip_due_turns() {
  const Tick tick = world_->tick();
  for (std::uint64_t due = std::exchange(due_[static_cast<std::size_t>(tick) % due_.size()], 0);
       due != 0; due &= due - 1) {
    const auto place = static_cast<std::size_t>(std::countr_zero(due));
    const Slot slot = world_->awake()[place];
    Actor& enemy = world_->actor(slot);
    FastForward& skip = state_->fast_forwards[slot];
    const Tick ticks = tick - 1 - std::exchange(moved_at_[place], tick - 1);
    enemy.body.shift({skip.step.x * ticks, skip.step.y * ticks});
    if (!skip_turn(enemy, skip, tick)) {
      end_deferring(tick, place);
      return place;
    }
    schedule(place, skip, tick);
  }
  if (!world_->state().strikes.empty()) catch_up();
  return world_->awake().size();
}

[[gnu::flatten]] std::size_t Shortcuts::skip_each_turn(std::size_t place) {
  const std::span<const Slot> order = world_->awake();
  const Tick tick = world_->tick();
  for (; place < order.size(); ++place) {
    Actor& enemy = world_->actor(order[place]);
    FastForward& skip = state_->fast_forwards[order[place]];
    if (tick <= skip.no_contact_until) {
      enemy.body.shift(skip.step);
      enemy.last_move = skip.step;
    } else if (!skip_turn(enemy, skip, tick)) {
      break;
    }
  }
  return place;
}

void Shortcuts::run_chart(Actor& enemy) {
  const Analysis& analysis = archetypes_[enemy.def];
  if (!may_fast_forward_ && analysis.cache.empty()) return interpreter_->run_turn(enemy);
  FastForward& skip = state_->fast_forwards[enemy.slot];
  ConditionCache& cache = state_->caches[enemy.slot];
  if (skip.is_on()) skip.end(interpreter_->select(enemy), world_->tick() - 1);
  if (enemy.is_new) cache = {};
  if (!interpreter_->begin_turn(enemy)) return;
  if (std::exchange(is_turn_begun_, false)) {
    interpreter_->run(rest_of_turn_);
  } else {
    if (enemy.alive()) analysis.cache.run_always(*interpreter_, cache);
    interpreter_->run_state_rules();
  }
  interpreter_->end_turn();
  if (!may_fast_forward_ || !analysis.fast_forward.plan(interpreter_->context(), cache, skip))
    return;
  skip.ticks_per_unit_closer = 1.0 / (skip.speed + player_top_speed_ + 1);
  bound_contact(enemy, skip, world_->tick());
}

void Shortcuts::after_deaths() {
  for (const Slot slot : world_->awake()) {
    FastForward& skip = state_->fast_forwards[slot];
    skip.no_contact_until = 0;
    if (skip.is_on() && !world_->actor(slot).alive())
      skip.end(interpreter_->select(world_->actor(slot)), world_->tick());
  }
}

void Shortcuts::finish() {
  catch_up();
  for (const Slot slot : world_->awake()) {
    FastForward& skip = state_->fast_forwards[slot];
    if (skip.is_on()) skip.end(interpreter_->select(world_->actor(slot)), world_->tick());
  }
}

}  // namespace peril
