#include "sim/tick.h"

#include "core/assert.h"
#include "sim/policy.h"
#include "world/damage.h"
#include "world/platforms.h"
#include "world/prop_rules.h"
#include "world/respawn.h"
#include "world/screen.h"

namespace peril {
namespace {

// These keep the draw of the player's start apart from the bot's stream, and the draw of whether an
// enemy is cunning apart from its chart's.
constexpr int kStartStream = 1;
constexpr int kCunningStream = 2;

}  // namespace

std::uint64_t player_key(const Scenario& scenario, std::uint64_t episode_key) {
  return hash_combine(episode_key, scenario.world_def.strings.hash(scenario.world_def.player));
}

Simulator::Simulator(const Scenario& scenario, Mode mode)
    : scenario_(&scenario),
      has_terrain_dangers_(has_terrain_dangers(scenario.world_def)),
      has_platforms_(!scenario.world_def.platforms.empty()),
      world_(scenario.world_def, actor_defs_of(scenario)),
      interpreter_(world_, scenario.archetypes, mode == Mode::traced) {
  if (mode == Mode::fast)
    shortcuts_.emplace(world_, interpreter_, scenario.archetypes, player_top_speed(scenario));
  use(scenario.learned_policy.get());
}

void Simulator::use(const LearnedPolicy* policy) {
  policy_ = policy;
  if (policy) interpreter_.use(policy->influence.get(), policy->enemies);
}

inline void Simulator::attach(GameState& state, Events& events) {
  state_ = &state;
  world_.attach(state.world, events);
  interpreter_.attach(state.charts, events);
  if (shortcuts_) shortcuts_->attach(state.shortcuts);
}

void Simulator::reserve_spawns(std::size_t count) {
  world_.reserve_spawns(count);
  const std::size_t slots = world_.state().actors.size() + count;
  interpreter_.reserve(slots);
  if (shortcuts_) shortcuts_->reserve(slots);
}

void Simulator::start(GameState& state, std::uint64_t episode_key, Events& events) {
  attach(state, events);
  state.episode_key = episode_key;
  world_.reset();
  state.world.player.start_random =
      Random(hash_combine(player_key(*scenario_, episode_key), kStartStream));
  world_.add(player_def_of(*scenario_), world_.def().player,
             draw_start(world_, scenario_->player.starts));
  set_up_props(world_);
  state.charts.faults_reported.clear();
  add_enemies(episode_key);
}

// Places the scenario's enemies afresh, and starts the charts of those that are awake.
void Simulator::add_enemies(std::uint64_t luck_key) {
  const std::size_t placed = scenario_->enemies.size() + 1;
  interpreter_.reset(luck_key, placed);
  if (shortcuts_) shortcuts_->reset(placed);
  for (const Enemy& enemy : scenario_->enemies) add_enemy(enemy);
  for (Slot slot = 1; slot < static_cast<Slot>(placed); ++slot) {
    reserve_spawns(scenario_->archetypes[world_.actor(slot).def].program->max_spawns());
    if (!world_.actor(slot).is_asleep) interpreter_.start(world_.actor(slot));
  }
  world_.state().strikes.clear();  // No hit lands in the tick in which a level starts.
  flush_removed();
}

// One draw decides at any cunning, so a higher cunning only adds episodes in which the enemy uses
// it.
void Simulator::add_enemy(const Enemy& enemy) {
  const ActorDef& def = world_.actor_def(enemy.archetype);
  Random random(
      hash_combine(state_->episode_key, world_.def().strings.hash(enemy.name), kCunningStream));
  const bool is_cunning = policy_ && policy_->influence && random.chance(def.cunning);
  const Post* post = nullptr;
  if (is_cunning) {
    const std::optional<Post>& learned = policy_->enemies[enemy.number].post;
    post = learned ? &*learned : nullptr;
  }
  const bool starts_at_post = post && def.posting == Posting::start;
  Actor& actor =
      world_.add(enemy.archetype, enemy.name, starts_at_post ? post->place : enemy.start);
  LearningState& learning = state_->charts.learning[actor.slot];
  if (is_cunning) learning.policy = enemy.number;
  if (!post) return;
  actor.start = post->place;
  learning = {enemy.number, true, !starts_at_post, post->facing, LearningState::Route::learned};
}

void Simulator::step(GameState& state, const Input& input, Events& events) {
  PERIL_ASSERT(state.world.outcome == Outcome::playing);
  attach(state, events);
  catch_up();
  play_ticks(input, 1, /*may_defer=*/false);
}

void Simulator::step_lazily(GameState& state, const Input& input, Events& events, Tick ticks) {
  PERIL_ASSERT(state.world.outcome == Outcome::playing && ticks > 0);
  attach(state, events);
  // An attack, a hazard or a fall would look at where the enemies are.
  const bool attacks = input.attack != 0 || state.world.player.attacks.lands_at != 0;
  if (attacks) catch_up();
  play_ticks(input, ticks, !attacks && !has_terrain_dangers_);
}

void Simulator::play_ticks(const Input& input, Tick ticks, bool may_defer) {
  do {
    if (may_defer && shortcuts_) shortcuts_->defer_moves();
  } while (play_tick(input) && --ticks > 0);
}

// One tick, in the order of docs/rules.md. Returns false after a death of the player, and at the
// end.
[[gnu::always_inline]] inline bool Simulator::play_tick(const Input& input) {
  WorldState& now = world_.state();
  ++now.tick;
  now.strikes.clear();

  const Abilities& abilities = scenario_->player.abilities;
  if (has_platforms_) move_platforms(world_);
  move_player(world_, abilities, input);
  if (!now.props.empty()) use_props(world_);
  if (input.attack != 0 || now.player.attacks.lands_at != 0) {
    reserve_spawns(1);
    update_attacks(world_, abilities.attacks, input.attack, input.aim);
  }
  const Actor& player = now.actors[kPlayer];
  world_.events().on_player_time(now.tick, player.position(), now.tick <= player.safe_until);
  if (player.falls) world_.events().on_side_move(world_);
  if (!shortcuts_ || !shortcuts_->is_idle(now.tick)) play_enemies();

  const bool may_hurt = has_terrain_dangers_ || !now.strikes.empty();
  const bool player_died =
      may_hurt && resolve_damage(world_, has_terrain_dangers_) && resolve_deaths();
  if (now.has_removed_actors) flush_removed();

  // A death beats a win in the same tick.
  if (player_died && !world_.player().alive()) {
    finish(Outcome::loss);
  } else if (!player_died && !scenario_->goal.empty() && advance_goal(world_, scenario_->goal)) {
    finish(Outcome::win);
  } else if (now.tick == scenario_->duration) {
    finish(Outcome::timeout);
  }
  return !player_died && now.outcome == Outcome::playing;
}

// A turn may spawn actors, which join the order right after their owner and act in this same tick.
inline void Simulator::play_enemies() {
  WorldState& now = world_.state();
  if (!now.signals_sent.empty() || !now.signals_heard.empty()) [[unlikely]] {
    now.signals_heard.swap(now.signals_sent);
    now.signals_sent.clear();
  }
  if (world_.has_sleepers()) {
    if (shortcuts_) {
      shortcuts_->wake_enemies();
    } else {
      wake_enemies(world_, screen_of(world_));
    }
  }
  for (std::size_t place = 1;; ++place) {
    if (shortcuts_) place = shortcuts_->skip_turns(place);
    if (place == world_.awake().size()) return;
    take_enemy_turn(world_.awake()[place]);
  }
}

inline void Simulator::run_chart(Actor& enemy) {
  shortcuts_ ? shortcuts_->run_chart(enemy) : interpreter_.run_turn(enemy);
}

// The chart moves the body as it would any other. That move is then taken back, and becomes the
// controller's stick, so that every action that moves works with momentum too.
void Simulator::steer_by_chart(Actor& enemy, const CharacterDef& character) {
  ChartContext& context = interpreter_.context();
  context.buttons = {};
  context.move_origin = enemy.position();
  // A stunned enemy's chart takes no turns, once it has had a turn in which to sense the hit.
  if (enemy.moves.stun == 0 || enemy.hurt_at == world_.tick() - 1) run_chart(enemy);
  CharacterInput input = context.buttons;
  input.step = enemy.position() - context.move_origin;
  if (enemy.falls) input.step = context.buttons.step + Vec{input.step.x, 0};
  enemy.body.place(context.move_origin);
  const Vec ahead = enemy.heading.times(kPixel);
  if (!enemy.falls || ahead.x != 0) enemy.moves.forward = {ahead.x, enemy.falls ? 0 : ahead.y};
  step_character(world_.grid_for(enemy), character, input, enemy);
}

[[gnu::noinline]] void Simulator::take_enemy_turn(Slot slot) {
  if (const std::size_t spawns =
          scenario_->archetypes[world_.actor(slot).def].program->max_spawns())
    reserve_spawns(spawns);
  Actor& enemy = world_.actor(slot);
  const Vec from = enemy.position();
  const CharacterDef& character = world_.def_of(enemy).character;
  if (character.is_basic) {
    run_chart(enemy);
    if (enemy.falls) fall(world_.grid_for(enemy), character, enemy);
  } else {
    steer_by_chart(enemy, character);
  }
  enemy.last_move = enemy.position() - from;
  // Nothing moves an enemy after its own turn, so its time and its touch are taken now.
  if (enemy.is_fighter()) world_.events().on_enemy_time(enemy.position(), {}, 1);
  attack_by_touch(world_, enemy);
}

// Returns whether the player is among the dead.
bool Simulator::resolve_deaths() {
  if (shortcuts_) shortcuts_->after_deaths();
  for (const Slot slot : world_.order().subspan(1)) {
    Actor& enemy = world_.actor(slot);
    if (enemy.alive() || enemy.hurt_at != world_.tick()) continue;
    enemy.harmful = false;
    // A chart with `on_death` enters that state in its next turn. Any other enemy leaves now.
    if (!scenario_->archetypes[enemy.def].program->chart().on_death) world_.remove(enemy);
  }
  if (world_.player().alive()) return false;
  PlayerState& player = world_.state().player;
  player.last_death = world_.player().position();
  if (++player.deaths == scenario_->player.lives) return true;
  if (world_.def().player_rules.respawn.mode == Respawn::Mode::reset) {
    reset_level();
  } else {
    respawn_player(world_, scenario_->player.starts);
  }
  return true;
}

void Simulator::retire_enemies() {
  if (shortcuts_) shortcuts_->finish();
  for (const Slot slot : world_.order().subspan(1)) interpreter_.retire(world_.actor(slot));
}

// The enemies start once the player is back, as in its first life, and with new luck.
void Simulator::reset_level() {
  retire_enemies();
  world_.reset_level();
  respawn_player(world_, scenario_->player.starts);
  add_enemies(hash_combine(state_->episode_key, world_.state().player.deaths));
  world_.events().on_reset(world_);
}

void Simulator::flush_removed() {
  for (const Slot slot : world_.order()) {
    if (!world_.actor(slot).present) interpreter_.retire(world_.actor(slot));
  }
  world_.flush_removed();
}

void Simulator::finish(Outcome outcome) {
  world_.state().outcome = outcome;
  retire_enemies();
}

}  // namespace peril
