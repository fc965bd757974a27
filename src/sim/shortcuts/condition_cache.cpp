#include "sim/shortcuts/condition_cache.h"

#include "chart/target.h"

namespace peril {
namespace {

// These lists must be kept in step with the definitions in chart/nodes. A node that is in neither
// is safe: a sense is asked every time, and an action ends the cache.
constexpr std::array<std::string_view, 7> kInwardNodes{"at_least", "at_most",  "set",         "add",
                                                       "in_state", "was_hurt", "health_below"};
// The first setting of each of these is its range.
constexpr std::array<std::string_view, 3> kRangedSenses{"sees", "sees_player", "near"};

bool has_only_target(const Call& call, TargetKind kind) {
  const Fields& fields = call.node->fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].type == Type::place && static_cast<TargetKind>(call.arguments[i].value) != kind)
      return false;
  }
  return true;
}

// `was_hurt` changes with time alone in the tick after a hit.
bool was_just_hurt(const ChartContext& context) {
  return context.self->hurt_at >= context.world.tick() - 1;
}

bool are_variables_unchanged(const ChartContext& context, const ConditionCache& cache) {
  return std::all_of(
      cache.variables.begin(), cache.variables.begin() + cache.variable_count,
      [&](const auto& variable) { return context.memory[variable.index] == variable.value; });
}

// Returns false if the cache has no room for them.
bool add_variables(const ChartContext& context, const Call& call, ConditionCache& cache) {
  for (const Argument& argument : call.arguments) {
    const std::span known(cache.variables.data(), cache.variable_count);
    if (argument.variable == kNoVariable ||
        std::ranges::count(known, argument.variable, &ConditionCache::Variable::index) > 0)
      continue;
    if (known.size() == cache.variables.size()) return false;
    cache.variables[cache.variable_count++] = {argument.variable,
                                               context.memory[argument.variable]};
  }
  return true;
}

}  // namespace

bool ConditionCache::holds(const ChartContext& context) const {
  return state == context.instance->state && health == context.self->health &&
         !was_just_hurt(context) && are_variables_unchanged(context, *this);
}

CacheProgram::CacheProgram(const Program& program, Fixed loudest) {
  for (std::int32_t index = 0; index <= program.always(); ++index) {
    const Call* call = program.source(index).call;
    infos_.push_back(call ? info_of(*call, loudest) : Info());
  }
}

CacheProgram::Info CacheProgram::info_of(const Call& call, Fixed loudest) {
  const std::string_view name = call.node->name;
  const bool draws = name == "chance" || (name == "set" && !call.arguments[2].is_absent);
  if (draws) return {};
  if (std::ranges::count(kInwardNodes, name) > 0 && has_only_target(call, TargetKind::self))
    return {Kind::inward};
  if (!call.node->is_sense) return {};
  if (name == "hears") return {Kind::outward, squared(loudest)};
  if (std::ranges::count(kRangedSenses, name) > 0 && has_only_target(call, TargetKind::player) &&
      call.arguments[0].variable == kNoVariable)
    return {Kind::outward, squared(call.arguments[0].value)};
  return {Kind::outward};
}

void CacheProgram::run_always(Interpreter& interpreter, ConditionCache& cache) const {
  if (infos_.empty()) return;
  ChartContext& context = interpreter.context();
  const Actor& actor = *context.self;
  if (!cache.holds(context)) return fill(interpreter, cache);
  if (squared_length(context.world.player().position() - actor.position()) > cache.squared_range)
    return;
  for (const auto [index, answer] : std::span(cache.senses).first(cache.sense_count)) {
    const Instruction& sense = context.program->instructions()[index];
    if (sense.run(context, sense.arguments) == answer) continue;
    // A sense may leave a note, so none is asked twice: the chart goes on from the one that
    // changed.
    cache.state = kNoState;
    return interpreter.run(answer ? sense.no : sense.yes);
  }
}

// Runs `always`, and leaves the cache empty unless every instruction on the path allows it.
void CacheProgram::fill(Interpreter& interpreter, ConditionCache& cache) const {
  ChartContext& context = interpreter.context();
  const Program& program = *context.program;
  cache = {.health = context.self->health};
  std::int32_t next = program.always();
  bool is_cacheable = !was_just_hurt(context);
  while (next != kEnd && is_cacheable) {
    const auto [kind, squared_range] = infos_[next];
    is_cacheable = kind == Kind::inward
                       ? add_variables(context, *program.source(next).call, cache)
                       : kind == Kind::outward && cache.sense_count < cache.senses.size();
    if (!is_cacheable) break;
    const Instruction& instruction = program.instructions()[next];
    const bool answer = instruction.run(context, instruction.arguments);
    if (kind == Kind::outward) {
      cache.senses[cache.sense_count++] = {next, answer};
      cache.squared_range = std::max(cache.squared_range, answer ? INT64_MAX : squared_range);
    }
    is_cacheable = are_variables_unchanged(context, cache);
    next = answer ? instruction.yes : instruction.no;
  }
  if (is_cacheable) cache.state = context.instance->state;
  interpreter.run(next);
}

}  // namespace peril
