#include "sim/shortcuts/fast_forward.h"

#include <tuple>

#include "core/assert.h"

namespace peril {
namespace {

// A floor is followed for no more than this many cells, since most stretches end sooner.
constexpr int kMaxFloorCells = 32;

// Starts a stretch of at most `ticks`, as far as the way is `free` and the countdowns allow. A
// stretch of no ticks still lets the next turn be a fused one.
void begin_stretch(const ChartContext& context, FastForward& skip, Tick ticks, Fixed free) {
  for (int i = 0; i < skip.countdown_count; ++i)
    ticks = std::min(ticks, context.memory[skip.countdowns[i]] - 1);
  if (skip.speed > 0)
    ticks = std::min(ticks, static_cast<Tick>((free - skip.look + 0.5) * skip.ticks_per_unit) + 1);
  skip.planned_at = context.world.tick();
  skip.last_tick = skip.planned_at + (free < skip.look ? 0 : std::max(ticks, 0));
  skip.step = context.self->heading.times(skip.speed);
}

// Each of these two returns false if a stretch cannot hold the instruction.
bool add_countdown(FastForward& skip, const Instruction& chance) {
  if (skip.countdown_count == skip.countdowns.size()) return false;
  if (chance.arguments[0].value != 0)
    skip.countdowns[skip.countdown_count++] = chance.arguments[1].variable;
  return true;
}

bool add_step(FastForward& skip, Fixed speed, bool is_taken) {
  if (skip.speed + speed > limits::kLengthPixels * kPixel) return false;
  skip.look = std::max(skip.look, skip.speed + speed);
  if (is_taken) skip.speed += speed;
  skip.steps = skip.steps || is_taken;
  return true;
}

// How far ahead, up to `most`, the body keeps both of its corners on a floor. It is below 0 if they
// are not on one now.
Fixed firm_run(const Grid& grid, const Actor& actor, Fixed most) {
  const Box box = actor.body.box();
  const GridAxis& columns = grid.layout().columns;
  const int way = actor.heading.x < 0 ? -1 : 1;
  const int back = columns.cell(way > 0 ? box.low.x : box.high.x - 1);
  Fixed run = -1;
  for (int x = back; run < most && std::abs(x - back) < kMaxFloorCells &&
                     is_floor(grid, {columns.edge(x), box.high.y});
       x += way)
    run = way > 0 ? columns.edge(x + 1) - box.high.x : box.low.x - columns.edge(x);
  return std::min(run, most);
}

// Whether a tick of the controller moves the body by the step and changes nothing else. On a level
// floor, every later tick then does the same.
bool keeps_its_pace(const ChartContext& context, Vec step) {
  const CharacterState& now = *context.self;
  CharacterState next = now;
  step_character(context.world.grid_for(*context.self), context.def().character, {step}, next);
  const auto motion_of = [](const CharacterState& state) {
    return std::tie(state.velocity, state.grounded, state.climbing, state.hit_ceiling,
                    state.skips_gravity, state.moves);
  };
  return next.position() == now.position() + step && motion_of(next) == motion_of(now);
}

}  // namespace

void FastForward::end(ChartContext& context, Tick tick) {
  const Tick skipped = tick - planned_at;
  last_tick = no_contact_until = 0;
  if (const Tick ticks = skipped + (owes_time ? 1 : 0); ticks > 0)
    context.world.events().on_enemy_time(context.self->position(), step, ticks);
  if (skipped == 0) return;
  for (int i = 0; i < countdown_count; ++i) context.memory[countdowns[i]] -= skipped;
  if (!steps) return;
  context.instance->blocked_ticks = 0;
  context.instance->last_effect = tick;
  context.self->move_result = MoveResult::moving;
}

FastForwardProgram::FastForwardProgram(const Archetype& archetype, const WorldDef& world_def) {
  constexpr std::array<std::string_view, 9> kNames{
      "", "can_step", "chance", "turn", "hotter", "step", "after", "on_ground", "ground_ahead"};
  const Program& program = *archetype.program;
  for (const Instruction& instruction : program.instructions()) {
    Info info;
    if (const Call* call = program.source(static_cast<std::int32_t>(infos_.size())).call) {
      info.op = static_cast<Op>((std::ranges::find(kNames, call->node->name) - kNames.begin()) %
                                kNames.size());
      info.is_constant = call->arguments.empty() || call->arguments[0].variable == kNoVariable;
      const bool turns_square =
          info.op == Op::turn && std::ranges::all_of(call->arguments[0].list, [](Angle by) {
            return by % kQuarterTurn == 0;
          });
      if (info.is_constant && (turns_square || info.op == Op::can_step || info.op == Op::chance))
        info.fused_op = info.op;
    }
    const auto past_heat = [&](std::int32_t next) {
      return next != kEnd && infos_[next].op == Op::heat ? infos_[next].fused_no : next;
    };
    info.fused_yes = past_heat(instruction.yes);
    info.fused_no = past_heat(instruction.no);
    info.arguments = instruction.arguments;
    info.is_predictable = info.op != Op::other && info.op != Op::turn && info.op != Op::heat &&
                          (is_predictable(instruction.yes) || is_predictable(instruction.no));
    infos_.push_back(info);
  }
  for (int state = 0; state < std::ssize(program.chart().states); ++state)
    is_possible_ = is_possible_ || is_predictable(program.state(state).rules);
  const ActorDef& def = archetype.def;
  // A hit may throw a body with a controller, and a door may be the floor.
  const bool stays_on_course =
      def.falls ? !def.knockback.exists() && world_def.doors.empty() : def.character.is_basic;
  is_possible_ = is_possible_ && stays_on_course && !def.is_projectile && !def.learns_live;
}

// Follows the path that the instructions will take from the next tick on, supposing that the way is
// free and no roll comes up. Returns for how many ticks nothing else can change that path.
Tick FastForwardProgram::predict(const ChartContext& context, std::int32_t next,
                                 FastForward& skip) const {
  Tick ticks = limits::kTicks;
  while (next != kEnd) {
    const Info& info = infos_[next];
    if (!info.is_predictable) return 0;
    const Instruction& instruction = context.program->instructions()[next];
    const bool falls = context.self->falls;
    if (info.op == Op::ground_ahead && !falls) return 0;
    const std::int32_t value =
        info.op == Op::on_ground ? 0 : context.value_of(instruction.arguments[0]);
    skip.can_fuse = skip.can_fuse && info.is_constant && info.op != Op::after;
    bool answer = true;
    if (info.op == Op::on_ground) {
      answer = falls;
    } else if (info.op == Op::after) {
      const Tick ticks_short = value - context.ticks_in_state() - 1;
      answer = ticks_short <= 0;
      if (!answer) ticks = std::min(ticks, ticks_short);
    } else if (info.op == Op::chance) {
      answer = false;
      if (!info.is_constant || !add_countdown(skip, instruction)) return 0;
    } else if (!add_step(skip, value, /*is_taken=*/info.op == Op::step)) {
      return 0;
    }
    next = answer ? instruction.yes : instruction.no;
  }
  return ticks;
}

bool FastForwardProgram::try_plan(ChartContext& context, const ConditionCache& cache,
                                  FastForward& skip) const {
  PERIL_ASSERT(!skip.is_on());
  Actor& actor = *context.self;
  if (!actor.alive() || !actor.present || actor.grounded != actor.falls) return false;
  const Program& program = *context.program;
  skip = {.planned_at = context.world.tick(),
          .can_fuse =
              !context.influence && program.always() == kEnd && !context.world.def().is_side_view};
  Tick ticks = limits::kTicks;
  if (is_predictable(program.always())) {
    ticks = predict(context, program.always(), skip);
  } else {
    skip.squared_range = cache.squared_range;
    if (skip.is_disturbed(actor, context.world.player().position()) || !cache.holds(context))
      return false;
  }
  ticks = std::min(ticks, predict(context, program.state(context.instance->state).rules, skip));
  // A step that ends a quiet spell must be taken by the chart, which measures the spell.
  if (ticks <= 0 || (skip.steps && context.instance->last_effect != context.world.tick()))
    return false;
  if (skip.look > 0 &&
      (actor.facing % (actor.falls ? kHalfTurn : kQuarterTurn) != 0 || context.def().ignores_walls))
    return false;
  skip.can_fuse = skip.can_fuse && skip.speed > 0;
  skip.ticks_per_unit = 1.0 / std::max(1, skip.speed);
  Fixed free = skip.look == 0
                   ? 0
                   : actor.body.free_run(context.world.grid_for(actor),
                                         static_cast<Direction>(actor.facing / kQuarterTurn));
  if (actor.falls) {
    free = firm_run(context.world.grid(), actor, free);
    if (free < skip.look || !keeps_its_pace(context, actor.heading.times(skip.speed))) return false;
  }
  begin_stretch(context, skip, ticks, free);
  return true;
}

bool FastForwardProgram::run_fused_turn(ChartContext& context, FastForward& skip,
                                        std::int32_t& rest) const {
  skip.end(context, context.world.tick() - 1);
  Actor& actor = *context.self;
  const std::array runs = context.world.grid_for(actor).runs_from(actor.body.box());
  auto quarters = static_cast<unsigned>(actor.facing) / kQuarterTurn;
  bool has_turned = false;
  std::int32_t next = context.program->state(context.instance->state).rules;
  while (next != kEnd && infos_[next].fused_op != Op::other) {
    const Info& info = infos_[next];
    bool answer = true;
    if (info.fused_op == Op::can_step) {
      answer = runs[quarters % runs.size()] >= info.arguments[0].value;
      if (!answer) context.note_blocked();
    } else if (info.fused_op == Op::chance) {
      answer = context.roll(info.arguments[0], context.memory[info.arguments[1].variable]);
    } else {
      quarters += context.draw_one_of(info.arguments[0].list) / kQuarterTurn;
      has_turned = true;
    }
    next = answer ? info.fused_yes : info.fused_no;
  }
  quarters %= runs.size();
  actor.face(Facing{static_cast<Angle>(quarters) * kQuarterTurn, kRightAngles[quarters]});
  actor.body.forget_free_bounds();
  // The enemy had an effect in the last tick, so there is no quiet spell to measure.
  if (has_turned) context.instance->last_effect = context.world.tick();
  rest = next;
  // The interpreter must end the turn of an enemy that may be stuck, which takes a tick a second at
  // least.
  if (next != kEnd || !has_turned || context.instance->blocked_ticks >= kStuckSeconds) return false;
  skip.owes_time = true;
  begin_stretch(context, skip, limits::kTicks, runs[quarters]);
  return true;
}

}  // namespace peril
