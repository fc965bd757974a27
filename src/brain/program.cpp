#include "brain/program.h"

#include <utility>

#include "brain/census.h"
#include "brain/lint.h"
#include "brain/turn.h"
#include "brain/wits.h"

namespace peril {
namespace {

// Each offer replaces the one held with the chance of its weight among all so far, which leaves
// every state with the chance of its weight among those offered.
bool offer_state(Turn& turn, const Argument* arguments) {
  std::int32_t weight = arguments[1].value;
  if (const Wits* wits = turn.mind->wits; wits && !wits->orders->favours.empty()) {
    const Share favour = wits->orders->favours[arguments[0].value];
    weight = std::max(1, static_cast<std::int32_t>(std::int64_t{weight} * favour / kWhole));
  }
  turn.weight_so_far += weight;
  if (turn.weight_so_far == weight || turn.mind->random.below(turn.weight_so_far) < weight) {
    turn.drawn_state = arguments[0].value;
  }
  return true;
}

template <bool kInAlways>
bool go_to_drawn_state(Turn& turn, const Argument* /*arguments*/) {
  const int drawn = std::exchange(turn.drawn_state, kNoState);
  turn.weight_so_far = 0;
  if (drawn == kNoState || (kInAlways && drawn == turn.mind->state)) return false;
  turn.next_state = drawn;
  return true;
}

// A look with no range only asks whether a wall is between, where another gives the range.
Fixed sight_range_of(const Chart& chart) {
  constexpr Fixed kNoRange = limits::kLengthPixels * kPixel;
  Fixed farthest = 0;
  bool looks_any_distance = false;
  for_each_call(chart, [&](const Call& call) {
    if (!call.piece->has(Piece::kLooks)) return;
    const Argument& range = call.arguments[0];
    if (range.variable != kNoVariable) {
      farthest = kNoRange;
    } else if (range.value == kNoRange) {
      looks_any_distance = true;
    } else {
      farthest = std::max(farthest, range.value);
    }
  });
  return farthest == 0 && looks_any_distance ? kNoRange : farthest;
}

}  // namespace

Program::Program(Chart chart, const Build& build, int tick_rate)
    : chart_(std::move(chart)), sight_range_(sight_range_of(chart_)) {
  setup_ = compile(chart_.setup, kEnd, {});
  always_ = compile(chart_.always, kEnd, {.in_always = true});
  for (const State& state : chart_.states) {
    const std::int32_t enter = compile(state.enter, kEnd, {});
    const std::optional<Tick> wait = longest_wait(chart_, state);
    states_.push_back({enter, compile(state.rules, kEnd, {}), is_decision(state),
                       wait ? *wait + kQuietSeconds * tick_rate : limits::kTicks});
    may_coast_ = may_coast_ || can_foresee(states_.back().rules);
  }
  may_coast_ = may_coast_ && can_foresee(always_) && !build.falls && !build.ignores_walls &&
               !build.is_projectile && !build.learns_live;
  // A spawned actor may enter its first state, and then enter it again, in one turn.
  for_each_call(chart_, [&](const Call& call) {
    most_deeds_ += call.piece->has(Piece::kQueues) ? 2 : 0;
    traits_ |= call.piece->traits;
  });
}

std::int32_t Program::compile(const Steps& steps, std::int32_t next, Context context) {
  for (std::size_t i = steps.size(); i-- > 0;) {
    next = compile(steps[i], next, {context.rule ? context.rule : &steps[i], context.in_always});
  }
  return next;
}

std::int32_t Program::compile(const Step& step, std::int32_t next, Context context) {
  if (step.action) {
    const Call& call = *step.action;
    return add(call, next, next, context);
  }
  const std::int32_t yes =
      compile(step.then, compile(step.exits, step.stops ? kEnd : next, context), context);
  const std::int32_t no = compile(step.otherwise, next, context);
  return compile(step.condition, yes, no, context);
}

std::int32_t Program::compile(const std::vector<Exit>& exits, std::int32_t next, Context context) {
  if (exits.empty()) return next;
  const Run go = context.in_always ? &go_to_drawn_state<true> : &go_to_drawn_state<false>;
  next = add({go, nullptr, kEnd, next}, {nullptr, context.rule});
  for (std::size_t i = exits.size(); i-- > 0;) {
    const Exit& exit = exits[i];
    if (exit.weight == 0) continue;
    exit_arguments_.push_back({Argument{exit.state}, Argument{exit.weight}});
    const Row offer{&offer_state, exit_arguments_.back().data(), next, next};
    next = compile(exit.condition, add(offer, {nullptr, context.rule}), next, context);
  }
  return next;
}

std::int32_t Program::compile(const Condition& condition, std::int32_t yes, std::int32_t no,
                              Context context) {
  const std::vector<Condition>& parts = condition.parts;
  switch (condition.kind) {
    case Condition::Kind::all:
      for (std::size_t i = parts.size(); i-- > 0;) yes = compile(parts[i], yes, no, context);
      return yes;
    case Condition::Kind::any:
      for (std::size_t i = parts.size(); i-- > 0;) no = compile(parts[i], yes, no, context);
      return no;
    case Condition::Kind::negation: {
      std::swap(yes, no);
      return compile(parts.front(), yes, no, context);
    }
    case Condition::Kind::sense: break;
  }
  return add(condition.call, yes, no, context);
}

std::int32_t Program::add(const Call& call, std::int32_t yes, std::int32_t no, Context context) {
  const Run foresee = can_foresee(yes) || can_foresee(no) ? call.piece->foresee : nullptr;
  return add(
      {call.piece->run, call.arguments.data(), yes, no, call.piece->has(Piece::kDeed), foresee},
      {&call, context.rule});
}

std::int32_t Program::add(const Row& row, RowSource source) {
  rows_.push_back(row);
  sources_.push_back(source);
  return static_cast<std::int32_t>(rows_.size() - 1);
}

}  // namespace peril
